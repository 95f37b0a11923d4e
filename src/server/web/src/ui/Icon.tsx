const ring = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Strokes on a square of 16. */
export const ICONS = {
  arrow: "M2.5 8h11M9.5 4l4 4-4 4",
  chart: "M2.5 2.5v11h11M6 10.5V8M9 10.5V4.5M12 10.5v-4",
  check: "M3 8.5l3.2 3.2L13 4.5",
  close: "M4 4l8 8M12 4l-8 8",
  code: "M5 4.5L1.5 8 5 11.5M11 4.5L14.5 8 11 11.5M9 3l-2 10",
  connect: `${ring(3.5, 12.5, 1.8)}M5 11l8-8M8.5 3H13v4.5`,
  copy: "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1",
  database: "M3 4c0-2.5 10-2.5 10 0s-10 2.5-10 0v8c0 2.5 10 2.5 10 0V4M3 8c0 2.5 10 2.5 10 0",
  down: "M4 6l4 4 4-4",
  download: "M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
  draw: "M4 10.5C-1 7 4 1.5 10 2.5c7 1.5 4 9-4 8.5-3-.2-3-2.5-1-2.3 2 .3 2 3.8-1 5.3",
  edit: "M2.5 13.5l.7-3.2 7.8-7.8 2.5 2.5-7.8 7.8zM9.5 4L12 6.5",
  file: "M3.5 2h6l3 3v9h-9zM9 2v3.5h3.5",
  filter: "M2 3h12L9.5 8.5V13l-3-1.5v-3z",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  graph: `${ring(4, 4.5, 2)}${ring(12.5, 6, 1.7)}${ring(7, 12, 2)}M6 4.8l4.8.9M4.8 6.4l1.4 3.7M8.4 10.5l2.9-3.2`,
  history: `${ring(8, 8, 6)}M8 4.5V8l2.5 1.5`,
  info: `${ring(8, 8, 6)}M8 7.5V11M8 5v.1`,
  key: `${ring(5, 11, 2.7)}M7 9l6.5-6.5M11 5l2.2 2.2`,
  keyboard: "M1.5 4h13v8.5h-13zM4.5 7h.1M8 7h.1M11.5 7h.1M5.5 10h5",
  left: "M10 4L6 8l4 4",
  link: "M6.3 9.7l3.4-3.4M7 4.5l1.2-1.2a3.2 3.2 0 0 1 4.5 4.5L11.5 9M9 11.5l-1.2 1.2a3.2 3.2 0 0 1-4.5-4.5L4.5 7",
  lock: "M3.5 7h9v6.5h-9zM5.5 7V5a2.5 2.5 0 0 1 5 0v2",
  minus: "M3 8h10",
  moon: "M13.5 9.5A5.8 5.8 0 1 1 6.5 2.5a5 5 0 0 0 7 7z",
  play: "M4.5 2.8v10.4L13 8z",
  plus: "M8 3v10M3 8h10",
  pointer: "M3.5 2.5l9 5-4 1.3-1.7 4.2z",
  refresh: "M13.3 9.5A5.5 5.5 0 1 1 12.5 5M13 2v3.5H9.5",
  right: "M6 4l4 4-4 4",
  save: "M2.5 2.5H11L13.5 5v8.5h-11zM5 13.5V9h6v4.5M5.5 2.5v3h4",
  search: `${ring(7, 7, 4.5)}M10.5 10.5L14 14`,
  split: "M2 8h4l4-4h3.5M6 8l4 4h3.5M11.5 2l2 2-2 2M11.5 10l2 2-2 2",
  sun: `${ring(8, 8, 2.7)}M8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7 .7M11.9 11.9l.7 .7M3.4 12.6l.7-.7M11.9 4.1l.7-.7`,
  table: "M2 3h12v10H2zM2 6.5h12M6.5 6.5V13",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
  undo: "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  up: "M4 10l4-4 4 4",
  wand: "M2.5 13.5l7-7M11.5 2v1.5M14 4.5h-1.5M7.5 2.5l.9 1.3M13.5 8.5l-1.3-.9M11 5v.1",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
  waves: [4, 8, 12].map((y) => `M2 ${y}q1.5-2 3 0t3 0t3 0t3 0`).join(""),
};

export type IconName = keyof typeof ICONS;

export function Icon({ name, size = 16 }: { name: IconName; size?: number }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" width={size} height={size} aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
