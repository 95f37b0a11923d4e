import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { recall, remember } from "../lib/storage";

interface SplitProps {
  /** Under which its position is remembered. */
  name: string;
  /** One pane above the other, not beside it. */
  isStacked?: boolean;
  /** The first pane's share at first, from 0 to 1. */
  share?: number;
  children: [ComponentChildren, ComponentChildren];
}

/** Two panes, with a divider for the mouse and the arrow keys. */
export function Split({ name, isStacked = false, share: initial = 0.5, children }: SplitProps) {
  const ref = useRef<HTMLDivElement>(null);
  const [share, setShare] = useState(() => recall(`split:${name}`, initial));
  const move = (wanted: number) => {
    const bounded = Math.min(0.88, Math.max(0.12, wanted));
    setShare(bounded);
    remember(`split:${name}`, bounded);
  };
  const drag = ({ clientX, clientY }: PointerEvent) => {
    const { left, top, width, height } = ref.current!.getBoundingClientRect();
    move(isStacked ? (clientY - top) / height : (clientX - left) / width);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    move(share + step * 0.03);
  };
  return (
    <div ref={ref} class={isStacked ? "split stacked" : "split"}>
      <div class="fill" style={{ "--share": share }}>
        {children[0]}
      </div>
      <div
        role="separator"
        tabIndex={0}
        aria-label="Resize the panes"
        aria-orientation={isStacked ? "horizontal" : "vertical"}
        aria-valuenow={Math.round(share * 100)}
        onPointerDown={(event) => {
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && drag(event)}
        onDblClick={() => move(initial)}
        onKeyDown={onKeyDown}
      />
      <div class="fill" style={{ "--share": 1 - share }}>
        {children[1]}
      </div>
    </div>
  );
}
