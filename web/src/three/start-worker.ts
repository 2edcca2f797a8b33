// With its name in a variable, bundlers make no second copy of the script.
const SCRIPT = './worker.js';

let importer: string | undefined;

/** Starts worker.ts. It throws, or the worker reports an error, where the page allows none. */
export function startWorker(): Worker {
  try {
    // Bundlers know a worker by exactly this form.
    return new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  } catch {
    // A worker's script must be of the page's origin, but what that imports may be on a CDN.
    const text = `import ${JSON.stringify(new URL(SCRIPT, import.meta.url))};`;
    importer ??= URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));
    return new Worker(importer, { type: 'module' });
  }
}
