import { zipSync, type Zippable } from 'fflate';
import { Upload } from 'lucide';
import { h, icon } from './dom.js';
import { attempt, toast } from './toast.js';

export interface FileRules {
  /** In lower case, with the dot. */
  extensions: readonly string[];
  /** Of each file. */
  maxBytes: number;
  /** Gets the files that keep the rules. What it throws is shown, after a lone file's name. */
  open: (files: File[]) => unknown;
}

export function extensionOf(name: string): string {
  return /\.[^.]*$/.exec(name)?.[0].toLowerCase() ?? '';
}

function objection(file: File, { extensions, maxBytes }: FileRules): string | undefined {
  if (!extensions.includes(extensionOf(file.name))) {
    return `Try a ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(extensions)} file.`;
  }
  if (file.size > maxBytes) return `It is over the limit of ${Math.round(maxBytes / 2 ** 20)} MB.`;
  return file.size === 0 ? 'It is empty.' : undefined;
}

async function receive(list: FileList | null | undefined, rules: FileRules): Promise<void> {
  const files = [...(list ?? [])].filter((file) => {
    const reason = objection(file, rules);
    if (reason) toast(`${file.name}: ${reason}`, 'error');
    return !reason;
  });
  if (files.length === 0) return;
  await attempt(() => rules.open(files), files.length === 1 ? files[0]?.name : undefined);
}

/** Opens the system's file dialog. */
export function pickFiles(rules: FileRules): void {
  const input = h('input', { type: 'file', multiple: true, accept: rules.extensions.join() });
  input.addEventListener('change', () => void receive(input.files, rules));
  input.click();
}

/** Takes files dropped anywhere on the page, and shows `invitation` on the stage during a drag. */
export function acceptDrops(
  stage: HTMLElement,
  invitation: string,
  rules: FileRules,
  signal: AbortSignal,
): void {
  const veil = h('div', { class: 'drop-veil', hidden: true }, icon(Upload), invitation);
  stage.append(veil);
  const listen = (type: 'dragover' | 'dragleave' | 'drop'): void => {
    addEventListener(
      type,
      (event) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault(); // or the browser leaves the page for the file
        veil.hidden = type !== 'dragover';
        if (type === 'drop') void receive(event.dataTransfer.files, rules);
      },
      { signal },
    );
  };
  listen('dragover');
  listen('dragleave');
  listen('drop');
}

export function download(name: string, data: Blob | Uint8Array | string): void {
  const blob =
    data instanceof Blob ? data : new Blob([typeof data === 'string' ? data : data.slice()]);
  const href = URL.createObjectURL(blob);
  h('a', { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

/** An archive of files by their paths. */
export function zip(files: Record<string, Uint8Array | string>): Uint8Array {
  const entries = Object.entries(files).map(([path, data]) => {
    const bytes = typeof data === 'string' ? new TextEncoder().encode(data) : data;
    // OpenRaster is known by its mimetype, which must not be compressed.
    const isStored = path.endsWith('.png') || path === 'mimetype';
    return [path, isStored ? [bytes, { level: 0 }] : bytes] as const;
  });
  return zipSync(Object.fromEntries(entries) as Zippable);
}

/** A canvas as a PNG. Call it straight after drawing, before WebGL clears the canvas. */
export function picture(canvas: HTMLCanvasElement): Promise<Blob> {
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => {
      if (blob) resolve(blob);
      else reject(new Error('The picture could not be made.'));
    });
  });
}
