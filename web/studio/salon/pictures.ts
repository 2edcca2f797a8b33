// The buttons' pictures, as SVG in a square of 64. The style sheet gives them the lion's outline.
// What is `spare` explains a button, and is left out when the tool is in hand.
import { PAINTS } from './paints.js';

const sparkle = (x: number, y: number, r: number, fill = '#fff'): string =>
  `<path d="M${x} ${y - r}q0 ${r} ${r} ${r}q${-r} 0 ${-r} ${r}q0 ${-r} ${-r} ${-r}q${r} 0 ${r} ${-r}z" fill="${fill}" stroke-width="1.5"/>`;
const shine = (d: string): string => `<path d="${d}" stroke="#fff" opacity=".75"/>`;
const drop = (x: number, y: number): string =>
  `<path d="M${x} ${y}c2 3 3.5 5 3.5 7a3.5 3.5 0 0 1-7 0c0-2 1.5-4 3.5-7z" fill="#5cc8ff" stroke="#1f78b8" stroke-width="1.5"/>`;
const bubble = (x: number, y: number, r: number): string =>
  `<circle cx="${x}" cy="${y}" r="${r}" fill="#eefaff" stroke="#3f9fd8" stroke-width="2"/>`;
/** A thick line with an outline. */
const rope = (d: string, color: string, width: number): string =>
  `<path d="${d}" stroke-width="${width + 5}"/><path d="${d}" stroke="${color}" stroke-width="${width}"/>`;

const blade = (side: number): string => `
  <g transform="translate(32 32) scale(${side} 1)"><g class="blade">
    <path d="M-7 9 15-28c3 10-2 22-16 35z" fill="#e8f1f8"/>
    ${rope('M-4 7-8 12a7.5 7.5 0 1 0 .1.1', '#ff5d5d', 4)}
  </g></g>`;

const PICTURES = {
  comb: `<g transform="rotate(-30 32 32)">
    <path d="M11 19h42q6 0 6 6v18a3 3 0 0 1-6 0V30h-3.6v13a3 3 0 0 1-6 0V30h-3.6v13a3 3 0 0 1-6 0V30h-3.6v13a3 3 0 0 1-6 0V30h-3.6v13a3 3 0 0 1-6 0V30H11v13a3 3 0 0 1-6 0V25q0-6 6-6z" fill="#ff7fb2" stroke-width="2.2"/>
    ${shine('M13 24h22')}</g>`,
  pick: `<path class="spare" d="M6 60C0 38 8 24 30 27 20 34 22 48 24 60z" fill="#f59a3c"/>
    <g transform="rotate(-42 32 24)">
    <path d="M12 14h24l28 2.5q3 1 0 2.5l-26 2.5v11a2.5 2.5 0 0 1-5 0V23h-3v9.5a2.5 2.5 0 0 1-5 0V23h-3v9.5a2.5 2.5 0 0 1-5 0V23h-3v9.5a2.5 2.5 0 0 1-5 0V17q0-3 3-3z" fill="#b79cff" stroke-width="2" transform="translate(-2 7) scale(.95)"/></g>
    <g class="spare" stroke="#f5333f" stroke-width="2.5"><circle cx="48" cy="48" r="8" fill="#fff"/><path d="M48 36v6M48 54v6M36 48h6M54 48h6M48 48h.1"/></g>`,
  scissors: `${blade(1)}${blade(-1)}<circle cx="32" cy="33" r="2.6" fill="#ffd84a" stroke-width="2"/>`,
  grow: `<path d="M32 22V12" stroke="#2f7d32"/>
    <path d="M32 15C24 17 18 13 17 5c8-2 14 2 15 10zM32 13c1-8 8-11 16-9-1 8-8 12-16 9z" fill="#7ddc55" stroke="#2f7d32"/>
    <path d="M26 22v6a17 17 0 1 0 12 0v-6z" fill="#62d889"/>
    <rect x="23" y="19" width="18" height="6" rx="3" fill="#ffe7b0"/>
    <path d="M32 34l9 10h-5v9h-8v-9h-5z" fill="#fff" stroke="none"/>${sparkle(55, 27, 6, '#ffe14a')}`,
  curl: `${rope('M9 56C6 30 14 9 34 9c14 0 22 10 22 20s-7 18-16 18-14-6-14-13 5-10 10-10 7 3 7 7', '#f59a3c', 7)}
    ${shine('M14 26c3-9 9-15 18-16')}`,
  straighten: `<path class="spare" d="M25 4h16c1 20 0 40-8 57-8-17-9-37-8-57z" fill="#f59a3c"/>
    <path class="spare" d="M33 9v38" stroke="#c96a1c" stroke-width="2"/>
    <rect x="9" y="17" width="48" height="10" rx="5" fill="#3fd0d4" transform="rotate(-9 10 28)"/>
    <rect x="9" y="29" width="48" height="10" rx="5" fill="#3fd0d4" transform="rotate(7 10 28)"/>
    <circle cx="10" cy="28" r="6" fill="#ffd84a"/>`,
  gel: `<path d="M15 33c-2-9 7-11 12-14 4-2 6-6 5-11 9 4 10 11 9 14 7 1 10 6 8 11z" fill="#8ef0e4"/>
    <path d="M12 37h40l-2 17q-1 5-6 5H20q-5 0-6-5z" fill="#5a8cff"/>
    <rect x="9" y="31" width="46" height="8" rx="4" fill="#cfe0ff"/>
    ${sparkle(32, 49, 7)}${sparkle(11, 14, 7)}${sparkle(54, 12, 6)}`,
  soap: `<g transform="rotate(-12 32 42)"><rect x="7" y="29" width="48" height="27" rx="11" fill="#ffa8d0"/>
    <rect x="17" y="37" width="28" height="11" rx="5.5" fill="#ffd3e8" stroke="#e874ac" stroke-width="2"/></g>
    ${bubble(17, 27, 8)}${bubble(41, 22, 7)}${bubble(28, 21, 9)}${bubble(52, 9, 5)}${bubble(14, 9, 3.5)}`,
  spray: `<g fill="var(--paint, #ff4d94)"><g class="spare" stroke="none"><circle cx="20" cy="10" r="3"/><circle cx="11" cy="5" r="3.5"/><circle cx="12" cy="15" r="4"/><circle cx="4" cy="10" r="2.5"/></g>
    <rect x="31" y="6" width="12" height="10" rx="3" fill="#fff"/>
    <path d="M23 26c0-8 6-12 14-12s14 4 14 12z" fill="#dfe8f0"/>
    <path d="M23 26h28v29q0 5-5 5H28q-5 0-5-5z"/></g>
    <path d="M38 34c4 5 6 8 6 11a6 6 0 0 1-12 0c0-3 2-6 6-11z" fill="#fff" stroke="none"/>`,
  eraser: `<path class="spare" d="M6 58h16" stroke="#ff4d94" stroke-width="5"/><path class="spare" d="M29 58h4M41 58h1" stroke="#ff4d94" stroke-width="4" opacity=".5"/>
    <g transform="rotate(-42 32 29)"><rect x="7" y="17" width="50" height="24" rx="6" fill="#fff"/>
    <path d="M26 17h25q6 0 6 6v12q0 6-6 6H26z" fill="#6fa8ff"/>${shine('M32 23h17')}</g>`,
  shower: `${rope('M32 16v-3c0-10 24-10 24 2v12', '#dfe8f0', 4)}
    <path d="M14 29c0-9 8-15 18-15s18 6 18 15z" fill="#8fd6ff"/>
    <rect x="11" y="27" width="42" height="7" rx="3.5" fill="#fff"/>
    <g class="spare">${drop(17, 38)}${drop(32, 38)}${drop(47, 38)}${drop(24, 51)}${drop(40, 51)}</g>`,
  dryer: `<path class="spare" d="M2 17h6M1 24h7M2 31h6" stroke="#3f9fd8"/>
    <path d="M37 34h14l3 21q0 5-5 5h-3q-4 0-5-5z" fill="#ffd84a"/>
    <path d="M18 15 44 9a15.5 15.5 0 1 1 0 30l-26-6z" fill="#ff6b6b"/>
    <rect x="12" y="13" width="8" height="22" rx="3" fill="#ffd84a"/>
    <circle cx="46" cy="24" r="7" fill="#fff"/><path d="M46 20v8M42 24h8" stroke-width="2"/>`,
  band: `<path d="M27 30C14 24 13 12 16 3c5 5 9 7 11 11 0-5 2-9 6-12 3 4 4 8 4 12 3-4 7-7 12-9 2 10-1 20-12 25z" fill="#f59a3c"/>
    <path d="M27 36C24 46 14 50 10 60h44c-4-10-14-14-17-24z" fill="#f59a3c"/>
    <path d="M30 42c-1 7-4 11-6 17M35 42c1 7 4 11 6 17" stroke="#c96a1c" stroke-width="2"/>
    <circle cx="21" cy="34" r="6.5" fill="#38c8e8"/><circle cx="43" cy="34" r="6.5" fill="#38c8e8"/><circle cx="32" cy="34" r="7" fill="#ffe04a"/>`,
  decorate: `<path d="M32 34C24 22 12 15 7 19s-5 26 0 30 17-3 25-15zM32 34c8-12 20-19 25-15s5 26 0 30-17-3-25-15z" fill="#ff6fa8"/>
    <g fill="#fff" stroke="none"><circle cx="13" cy="27" r="2.5"/><circle cx="12" cy="41" r="2.5"/><circle cx="51" cy="27" r="2.5"/><circle cx="52" cy="41" r="2.5"/></g>
    <rect x="25" y="26" width="14" height="16" rx="6" fill="#ff9cc4"/>${sparkle(32, 11, 8, '#ffe14a')}`,
  undo: `<path d="M6 27 27 9v11c20 0 31 12 30 35-6-14-15-20-30-20v11z" fill="#ffc64b"/>`,
  redo: `<path d="M58 27 37 9v11C17 20 6 32 7 55c6-14 15-20 30-20v11z" fill="#ffc64b"/>`,
  again: `${rope('M51 39A20 20 0 1 1 45 18', '#62d889', 7)}<path d="M57 8 56 30 35 26z" fill="#62d889"/>`,
  hand: `<path d="M20 8a5 5 0 0 1 10 0v17c2-3 8-2 9 2 3-2 8-1 9 3 4-1 8 1 8 6 0 14-3 25-18 25-11 0-15-4-28-22-3-5 3-9 7-5l3 4z" fill="#fff"/>
    <path d="M30 25v9M39 27v8M48 30v6" stroke-width="2"/>`,
};

export type PictureName = keyof typeof PICTURES;

function draw(shapes: string): SVGSVGElement {
  const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  svg.setAttribute('viewBox', '0 0 64 64');
  svg.setAttribute('aria-hidden', 'true');
  svg.classList.add('salon-picture');
  svg.innerHTML = shapes;
  return svg;
}

export const picture = (name: PictureName): SVGSVGElement => draw(PICTURES[name]);

/** Defines `#salon-rainbow`, which the spray can is filled with. */
export function rainbow(): SVGSVGElement {
  const colors = [...new Set(PAINTS.Rainbow)];
  const stops = colors.map(
    (color, i) => `<stop offset="${i / (colors.length - 1)}" stop-color="${color}"/>`,
  );
  const svg = draw(
    `<linearGradient id="salon-rainbow" x2="0" y2="1">${stops.join('')}</linearGradient>`,
  );
  svg.style.cssText = 'position: absolute; width: 0; height: 0';
  return svg;
}
