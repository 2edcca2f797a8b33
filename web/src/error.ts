import type { Status } from './generated/types.js';

/** A refusal. Its message is the C library's sentence, and the object is as it was. */
export class ManeError extends Error {
  override name = 'ManeError';

  constructor(
    message: string,
    readonly status: Status = 'error-argument',
  ) {
    super(message);
  }
}
