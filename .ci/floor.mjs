/**
 * ESLint rules that refuse what the browsers in package.json's `browserslist` lack, by MDN's compatibility data.
 * Methods are known by name alone, so that they are found on values of any type.
 */
import { createRequire } from "node:module";
import browserslist from "browserslist";
import { WIDTHS } from "../widgets/kit/width.js";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** The oldest version of each browser, by MDN's name for it. */
const floor = {};
for (const [name, version] of browserslist().map((browser) => browser.split(" "))) {
  const key = { ios_saf: "safari_ios" }[name] ?? name;
  floor[key] = Math.min(floor[key] ?? Infinity, parseFloat(version));
}

/** @returns {string|undefined} a browser that lacks the feature */
function lacking(feature) {
  const support = feature?.__compat?.support;
  const serves = (browser) => (entry) =>
    !(entry.prefix || entry.alternative_name || entry.flags) &&
    parseFloat(String(entry.version_added).replace("≤", "")) <= floor[browser];
  const browser = support && Object.keys(floor).find((name) => ![support[name]].flat().some(serves(name)));
  return browser && `${browser} ${floor[browser]}`;
}

/** @returns {string[][]} each global, as [name], and each member, as [owner, name], that one of the browsers lacks */
export function missing() {
  return Object.entries({ ...api, ...builtins }).flatMap(([owner, members]) => {
    if (lacking(members)) return [[owner]];
    const names = Object.keys(members).filter((name) => lacking(members[name]));
    return names.map((name) => [owner, name]);
  });
}

const reporter = (context) => (node, name, feature) => {
  const browser = lacking(feature);
  if (browser) context.report({ loc: node.loc, message: `${browser} lacks ${name}.` });
};

const { builtins, classes, regular_expressions: patterns } = javascript;
const DOM =
  /^(Node|Document|Navigator|Crypto|Blob|Response|URL\w*|Abort\w+|(HTML(Dialog|Form|Input|Select)?)?Element)$/;
const owners = [
  ..."Array ArrayBuffer Map Promise RegExp Set String".split(" ").map((name) => builtins[name]),
  ...Object.keys(api).flatMap((name) => (DOM.test(name) ? [api[name]] : [])),
];

/** A dialog has a method of this name, and so do our own classes. */
const OURS = ["show"];

/** The member of this name, if every owner that has one gained it too late. */
function newMember(name) {
  const found = owners.filter((owner) => Object.hasOwn(owner, name)).map((owner) => owner[name]);
  return !OURS.includes(name) && found.every(lacking) ? found[0] : undefined;
}

const scripts = {
  create(context) {
    const check = reporter(context);
    return {
      MemberExpression(node) {
        if (node.computed || node.object.type === "ThisExpression") return;
        const [owner, { name }, { parent }] = [node.object.name ?? "", node.property, node];
        const named = builtins[owner] ?? api[{ document: "Document", navigator: "Navigator" }[owner] ?? owner];
        const used = parent.callee === node || (parent.type === "AssignmentExpression" && parent.left === node);
        if (named) check(node, `${owner}.${name}`, named[`${name}_static`] ?? named[name]);
        else if (["window", "globalThis"].includes(owner)) check(node, name, api[name] ?? api.Window[name]);
        else if (used) check(node, `.${name}`, newMember(name));
      },
      "Literal[regex.pattern=/\\(\\?<[=!]/], NewExpression[callee.name='RegExp'] > Literal[value=/\\(\\?<[=!]/]": (
        node,
      ) => check(node, "lookbehind", patterns.lookbehind_assertion),
      StaticBlock: (node) => check(node, "static blocks", classes.static.initialization_blocks),
      "Program:exit"() {
        const { through, variables } = context.sourceCode.scopeManager.globalScope;
        for (const { identifier } of [...through, ...variables.flatMap(({ references }) => references)]) {
          const { name } = identifier;
          check(identifier, name, builtins[name] ?? api[name] ?? api.Window[name]);
        }
      },
    };
  },
};

/** Without these a page looks a little plainer, and nothing else. */
const HARMLESS = new Set([
  "accent-color",
  "align-content",
  "break-after",
  "cursor",
  "focus-visible",
  "marker",
  "outline",
  "resize",
  "text-wrap",
  "zoom",
]);
const UNITS = [
  [/^cq/, css.types.length.container_query_length_units],
  [/^[dsl]v/, css.types.length.viewport_percentage_units_dynamic],
];
const functions = Object.assign({}, css.types.color, css.types.gradient, css.types.image, css.types);

/** Newer CSS may stand under `@supports`, or straight after a declaration that older browsers use in its place. */
const styles = {
  create(context) {
    const report = reporter(context);
    const ancestors = (node) => context.sourceCode.getAncestors(node);
    const hasFallback = (node) => {
      if (node.type !== "Declaration") return false;
      const siblings = context.sourceCode.getParent(node).children ?? [];
      return siblings[siblings.indexOf(node) - 1]?.property?.replace("-webkit-", "") === node.property;
    };
    const excuses = (node) => (node.type === "Atrule" && node.name === "supports") || hasFallback(node);
    const check = (node, name, feature) =>
      HARMLESS.has(name) ||
      name.startsWith("-") ||
      [node, ...ancestors(node)].some(excuses) ||
      report(node, name, feature);
    return {
      Atrule: (node) => check(node, `@${node.name}`, css["at-rules"][node.name]),
      FeatureRange: (node) => check(node, "ranges in queries", css["at-rules"].media.range_syntax),
      "Rule Rule": (node) => check(node, "nesting", css.selectors.nesting),
      "PseudoClassSelector, PseudoElementSelector": (node) => check(node, node.name, css.selectors[node.name]),
      Function: (node) => check(node, `${node.name}()`, functions[node.name]),
      Dimension: (node) =>
        check(node, node.unit, UNITS.find(([start]) => start.test(node.unit))?.[1] ?? css.types.length[node.unit]),
      Declaration(node) {
        const property = css.properties[node.property];
        if (HARMLESS.has(node.property) || node.property.startsWith("-")) return;
        check(node, node.property, property);
        for (const { name, value } of node.value.children ?? []) {
          if (name) check(node, `${node.property}: ${name}`, property?.[name]);
          if (node.property === "content" && value === "/") check(node, "alternative text", property.alt_text);
        }
      },
      ClassSelector({ name, loc }) {
        const [, width] = name.match(/^cg-(?:upto|over)-(\d+)$/) ?? [];
        if (width && !WIDTHS.includes(Number(width))) context.report({ loc, message: `kit/width.js has no ${width}.` });
      },
    };
  },
};

export default { rules: { scripts, styles } };
