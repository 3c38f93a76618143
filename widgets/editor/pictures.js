/** A teacher's picture, made small enough for every phone to be sent it. */
import { h } from "../kit/dom.js";
import { t } from "../kit/words.js";

const WIDEST = 1600;
const AS_THEY_ARE = ["image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml"];
const SMALL = 150_000; // bytes; a larger photograph is drawn again, which also drops where it was taken

/** @param {string} words what it shows @param {string} address @returns {string} */
export const pictureMarkdown = (words, address) =>
  `![${words.replace(/\n/g, " ").replace(/[\\[\]*_`<$]/g, "\\$&")}](${address})`;

/** @param {File} file @param {number} most bytes @returns {Promise<string>} its data address; rejects with words */
async function addressOf(file, most) {
  const image = new Image();
  const reader = new FileReader();
  try {
    await new Promise((resolve, reject) => {
      Object.assign(reader, { onload: resolve, onerror: reject }).readAsDataURL(file);
    });
    image.src = String(reader.result);
    await image.decode();
  } catch {
    throw new Error(t("{file} is not a picture that this browser can read.", { file: file.name }));
  }
  if (AS_THEY_ARE.includes(file.type) && file.size <= (file.type === "image/jpeg" ? SMALL : most)) return image.src;
  for (let scale = Math.min(1, WIDEST / Math.max(image.width, image.height)); ; scale *= 0.8) {
    const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white" });
    pen.fillRect(0, 0, width, height);
    pen.drawImage(image, 0, 0, width, height);
    const address = canvas.toDataURL("image/jpeg", 0.85);
    if (address.length * 0.75 <= most) return address;
  }
}

/** @param {import("./editor.js").Editor} editor @param {any} label @param {(address: string) => void} take @param {string} [kind] a class */
export function pictureButton(editor, label, take, kind) {
  const onchange = async ({ target }) => {
    const [file] = target.files;
    target.value = "";
    try {
      if (file) take(await addressOf(file, editor.shown.offers.limits.picture));
    } catch (error) {
      editor.dash.set({ notice: error.message });
    }
  };
  const input = h("input", { type: "file", accept: "image/*", class: "cg-unseen", onchange });
  return h("label", { key: "picture", class: ["cg-button cr-chooser", kind] }, label, input);
}
