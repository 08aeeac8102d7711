// The paths are from the folder above, where `npm run lint` starts ESLint.

import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
const SECURE_CONTEXT_ONLY = ["randomUUID", "subtle", "serviceWorker", "wakeLock"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["web/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-console": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Build elements with dom.js." })),
        ...SECURE_CONTEXT_ONLY.map((property) => ({ property, message: "Plain HTTP lacks it." })),
      ],
    },
  },
  {
    files: ["browser/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
