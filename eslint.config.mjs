import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";
import floor from "./.ci/floor.mjs";

const message = "Numbers and dates are formatted in kit/words.js.";

export default [
  { ignores: [".venv/", "build/", "dist/", "public/"] },
  {
    files: ["**/*.{js,mjs}"],
    languageOptions: { ecmaVersion: "latest", sourceType: "module", globals: globals.browser },
    rules: { ...js.configs.recommended.rules, eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["widgets/**/*.js"],
    languageOptions: { ecmaVersion: 2022 },
    plugins: { floor },
    rules: { "floor/scripts": "error" },
  },
  {
    files: ["widgets/**/*.js"],
    ignores: ["widgets/kit/words.js"],
    rules: {
      "no-restricted-globals": ["error", { name: "Intl", message }],
      "no-restricted-properties": [
        "error",
        ...["toLocaleString", "toLocaleDateString"].map((property) => ({ property, message })),
      ],
    },
  },
  { files: ["widgets/**/*.css"], language: "css/css", plugins: { css, floor }, rules: { "floor/styles": "error" } },
];
