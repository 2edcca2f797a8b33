import { defineConfig } from 'vitest/config';

// Software WebGL is slow, and each browser takes most of the processors that it finds.
export default defineConfig({
  test: {
    include: ['test/*.test.ts'],
    maxWorkers: 2,
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
