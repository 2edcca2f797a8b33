import js from '@eslint/js';
import typescript from 'typescript-eslint';

export default [
  { ignores: ['dist', 'studio/dist', 'src/generated'] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  // tsc knows the globals of these.
  { files: ['build/**', 'bench/**'], rules: { 'no-undef': 'off' } },
];
