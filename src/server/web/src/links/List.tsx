import { useLayoutEffect, useRef } from "preact/hooks";
import type { Link } from "../api";
import { figure } from "../lib/text";
import { useStore } from "../lib/store";
import { Button, Icon } from "../ui";
import { labelOf, refusals } from "./decisions";
import { scoreOf, TONES } from "./Pair";
import type { Queue } from "./queue";

function Mark({ link }: { link: Link }) {
  const isRefused = useStore(refusals)[link.id] !== undefined;
  const [icon, tone, label] = isRefused
    ? (["warning", "danger", "not saved"] as const)
    : link.state !== "proposed"
      ? ([link.state === "accepted" ? "check" : "close", TONES[link.state], link.state] as const)
      : link.flag
        ? (["warning", "warning", link.flag.text] as const)
        : [];
  return (
    <span class="link-mark" data-tone={tone} role={icon && "img"} aria-label={label} title={label}>
      {icon && <Icon name={icon} />}
    </span>
  );
}

interface ListProps {
  queue: Queue;
  current: string | undefined;
  onPick: (id: string) => void;
  loadMore?: () => void;
}

export function List({ queue: { links, unlisted }, current, onPick, loadMore }: ListProps) {
  const ref = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    ref.current!.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [current]);
  return (
    <div class="scroll">
      <ul
        ref={ref}
        class="link-list"
        role="listbox"
        aria-label="Links"
        tabIndex={0}
        aria-activedescendant={current && `link-${current}`}
      >
        {links.map((link) => (
          <li
            key={link.id}
            id={`link-${link.id}`}
            role="option"
            aria-selected={link.id === current}
            data-state={link.state}
            onClick={() => onPick(link.id)}
          >
            <Mark link={link} />
            <div class="grow">
              <div class="clip">{link.kind === "attribute" ? link.left.name : labelOf(link.left)}</div>
              <div class="clip muted">{labelOf(link.right)}</div>
            </div>
            <span class="mono muted">{scoreOf(link)}</span>
          </li>
        ))}
      </ul>
      {unlisted > 0 && (
        <div class="stack padded muted">
          <div class="row">
            <span class="grow">{figure(unlisted)} more</span>
            {loadMore && <Button onClick={loadMore}>Show more</Button>}
          </div>
          <p class="small">
            To decide on many at once, run <code>lavish links accept --above 0.9</code>.
          </p>
        </div>
      )}
    </div>
  );
}
