// For the report's script, in src/render/explorer. Its type check finds any undefined name.

import js from "@eslint/js";

export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
