// ESLint's recommended rules, for scripts that Node.js runs.
'use strict';
const { builtinRules } = require('eslint/use-at-your-own-risk');

const recommended = [...builtinRules].filter(([, rule]) => rule.meta.docs.recommended);
const globals = ['Buffer', '__filename', 'console', 'performance', 'process'];

module.exports = [{
  files: ['**/*.cjs'],
  languageOptions: { globals: Object.fromEntries(globals.map((name) => [name, 'readonly'])) },
  rules: { ...Object.fromEntries(recommended.map(([name]) => [name, 'error'])), eqeqeq: 'error', strict: 'error' },
}];
