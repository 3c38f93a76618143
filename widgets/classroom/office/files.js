/** A place to drop files, which is also a button that asks for them. */
import { h } from "../../kit/dom.js";
import { encoded } from "../../kit/form.js";

/**
 * @param {import("../teach.js").Dashboard} dash @param {string} label @param {{accept: string, multiple?: boolean}} kinds
 * @param {(uploads: {name: string, data: string}[]) => void} take
 */
export function fileDrop(dash, label, kinds, take) {
  const read = (files) =>
    files.length > 0 && encoded([...files]).then(take, (error) => dash.set({ notice: error.message }));
  const onchange = ({ target }) => {
    read(target.files);
    target.value = "";
  };
  const ondrop = (event) => {
    event.preventDefault();
    event.stopPropagation();
    read(event.dataTransfer.files);
  };
  return h(
    "label",
    { class: "cr-drop", ondragover: (event) => event.preventDefault(), ondrop },
    h("strong", {}, label),
    h("input", { type: "file", ...kinds, onchange }),
  );
}
