// ESLint's recommended rules, for scripts that Node.js runs and for that of the HTML page.
'use strict';
const { builtinRules } = require('eslint/use-at-your-own-risk');

const recommended = [...builtinRules].filter(([, rule]) => rule.meta.docs.recommended);
const rules = {
  ...Object.fromEntries(recommended.map(([name]) => [name, 'error'])), eqeqeq: 'error', strict: 'error',
};
const readonly = (names) => Object.fromEntries(names.map((name) => [name, 'readonly']));

module.exports = [{
  files: ['**/*.cjs'],
  languageOptions: { globals: readonly(['Buffer', '__filename', 'console', 'performance', 'process']) },
  rules,
}, {
  files: ['data/html/*.js'],
  languageOptions: { sourceType: 'script', globals: readonly(['document']) },
  rules: { ...rules, strict: ['error', 'global'] },
}];
