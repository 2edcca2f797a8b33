import { defineConfig } from 'vitest/config';

// Software WebGL is slow, and a browser takes all the processors that it finds.
export default defineConfig({
  test: {
    include: ['test/*.test.ts'],
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
