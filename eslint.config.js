import js from "@eslint/js";
import globals from "globals";

const asMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Build elements with dom.js, so that a user's text stays text.",
}));

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...asMarkup],
    },
  },
  { files: ["web/**", "bindings/js/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["tests/web/**", "tests/js/**", "bench/site/**", "scripts/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
