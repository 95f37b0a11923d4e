// For the page and its tests. scripts/lint runs it from the project's root.
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const markup = "/^(innerHTML|outerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/";

export default defineConfig(
  { ignores: ["**/generated"] },
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: { Buffer: false, console: false, process: false, URL: false } } },
  {
    files: ["**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: ["error", "smart"],
      "@typescript-eslint/no-misused-promises": ["error", { checksVoidReturn: false }],
      "no-restricted-syntax": [
        "error",
        { selector: `:matches(Identifier, JSXIdentifier)[name=${markup}]`, message: "People's text must stay text." },
      ],
    },
  },
);
