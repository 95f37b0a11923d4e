// The graph as a tree, for keyboards and screen readers: the hubs by name, and under each its satellites and edges.
import type { RefObject } from "preact";
import { useId, useMemo } from "preact/hooks";
import { compareText } from "../lib/text";
import type { GraphModel } from "./model";

export interface Item {
  id: string;
  hub: string;
  description: string;
  /** The hub at an edge's other end. */
  leadsTo?: string;
}

/** Each hub's items, of which it is the first itself. */
export function itemsOf({ nodes, edges }: GraphModel): Map<string, Item[]> {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const hubOf = (id: string) => byId.get(id)!.owner ?? id;
  const hubs = nodes.filter(({ owner }) => owner === undefined).sort((a, b) => compareText(a.label, b.label));
  const items = new Map(hubs.map(({ id }) => [id, [] as Item[]]));
  const add = (item: Omit<Item, "description">, ...words: (string | false | undefined)[]) =>
    items.get(item.hub)!.push({ ...item, description: words.filter(Boolean).join(", ") });
  for (const { id, label, kind, isKey, note } of [...hubs, ...nodes.filter(({ id }) => !items.has(id))]) {
    add({ id, hub: hubOf(id) }, label, kind, isKey && "key", note);
  }
  for (const { id, from, to, label, note } of edges) {
    const sentence = [byId.get(from)!.label, label ?? "to", byId.get(to)!.label].join(" ");
    add({ id, hub: hubOf(from), leadsTo: hubOf(to) }, sentence, note);
    if (hubOf(from) !== hubOf(to)) add({ id, hub: hubOf(to), leadsTo: hubOf(from) }, sentence, note);
  }
  return items;
}

function step(key: string, cursor: Item | undefined, items: Map<string, Item[]>): Item | undefined {
  const hubs = [...items.values()].map(([hub]) => hub!);
  if (!cursor) return /^(Arrow|Home|End)/.test(key) ? hubs[0] : undefined;
  const family = items.get(cursor.hub)!;
  const isHub = cursor === family[0];
  const siblings = isHub ? hubs : family.slice(1);
  const at = siblings.indexOf(cursor);
  return {
    ArrowDown: siblings[(at + 1) % siblings.length],
    ArrowUp: siblings.at(at - 1),
    Home: siblings[0],
    End: siblings.at(-1),
    ArrowLeft: family[0],
    ArrowRight: (isHub ? family[1] : items.get(cursor.leadsTo ?? "")?.[0]) ?? cursor,
  }[key];
}

interface NavigatorProps {
  label: string;
  items: Map<string, Item[]>;
  cursor: Item | undefined;
  chosen: string[];
  treeRef: RefObject<HTMLUListElement>;
  onMove: (item: Item) => void;
  onPick: (id: string, event: KeyboardEvent) => void;
}

export function Navigator({ label, items, cursor, chosen, treeRef, onMove, onPick }: NavigatorProps) {
  const prefix = useId();
  const cursorId = cursor && `${prefix}-${encodeURIComponent(cursor.id)}`;
  const onKeyDown = (event: KeyboardEvent) => {
    const next = event.altKey ? undefined : step(event.key, cursor, items);
    if (next) onMove(next);
    else if (cursor && (event.key === " " || (event.key === "Enter" && !event.ctrlKey && !event.metaKey)))
      onPick(cursor.id, event);
    else return;
    event.preventDefault();
  };
  const rows = useMemo(() => {
    const row = (item: Item, level: number, isExpanded?: boolean) => (
      <li
        key={`${level} ${item.id}`}
        id={item === cursor ? cursorId : undefined}
        role="treeitem"
        aria-level={level}
        aria-expanded={isExpanded}
        aria-selected={chosen.includes(item.id)}
      >
        {item.description}
      </li>
    );
    return [...items].flatMap(([id, [hub, ...children]]) => {
      const isOpen = cursor?.hub === id && cursor !== hub;
      return [
        row(hub!, 1, children.length > 0 ? isOpen : undefined),
        ...(isOpen ? children.map((child) => row(child, 2)) : []),
      ];
    });
  }, [items, cursor, chosen.join("\n")]);
  return (
    <ul
      ref={treeRef}
      class="unseen"
      role="tree"
      tabIndex={0}
      aria-label={label}
      aria-multiselectable
      aria-activedescendant={cursorId}
      onKeyDown={onKeyDown}
    >
      {rows}
    </ul>
  );
}
