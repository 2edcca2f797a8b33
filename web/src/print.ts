// C's vsnprintf, for the library's messages. It has precisions, but no flags or widths.
import type { Heap } from './heap.js';

export const CONVERSION = /%(?:\.(\d+|\*))?(ll|z)?([cduxfgs%])/g;

/** As %g writes it. */
function general(value: number, digits: number): string {
  const [mantissa = '', power] = value.toExponential(digits - 1).split('e');
  const exponent = Number(power);
  if (exponent >= -4 && exponent < digits) return String(Number(value.toPrecision(digits)));
  const padded = String(Math.abs(exponent)).padStart(2, '0');
  return `${Number(mantissa)}e${exponent < 0 ? '-' : '+'}${padded}`;
}

export function vsnprintf(
  heap: Heap,
  text: number,
  size: number,
  format: number,
  values: number,
): number {
  // Each argument is aligned to its own size.
  const next = (bytes: number) => (values = Math.ceil(values / bytes) * bytes + bytes) - bytes;
  const convert = (_: string, given: string | undefined, length: string, kind: string) => {
    const { view } = heap;
    if (kind === '%') return kind;
    const precision = given === '*' ? heap.word(next(4)) : given ? Number(given) : undefined;
    if (kind === 's') return heap.text(heap.word(next(4)), precision);
    if (kind === 'c') return String.fromCharCode(heap.word(next(4)));
    if (kind === 'x') return heap.word(next(4)).toString(16);
    if (kind === 'd' || kind === 'u') {
      const type = kind === 'd' ? 'Int' : 'Uint';
      if (length === 'll') return String(view[`getBig${type}64`](next(8), true));
      return String(view[`get${type}32`](next(4), true));
    }
    const value = view.getFloat64(next(8), true);
    if (!Number.isFinite(value)) return String(value).replace('inity', '').toLowerCase();
    return kind === 'f' ? value.toFixed(precision ?? 6) : general(value, (precision ?? 6) || 1);
  };
  const bytes = new TextEncoder().encode(heap.text(format).replace(CONVERSION, convert));
  if (size) heap.bytes(text, size).set([...bytes.subarray(0, size - 1), 0]);
  return bytes.length;
}
