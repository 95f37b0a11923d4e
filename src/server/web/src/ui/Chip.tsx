import type { ComponentChildren } from "preact";
import { Icon } from "./Icon";

type Kind = "concept" | "feature" | "source" | "wrapper" | "attribute";
export type Tone = Kind | "accent" | "danger" | "warning" | "success" | "plain";

interface ChipProps {
  tone?: Tone;
  children: ComponentChildren;
  title?: string;
  href?: string;
  onClick?: () => void;
  remove?: { label: string; run: () => void };
}

/** A name or a state, in the colour of its kind. */
export function Chip({ tone = "plain", children, title, href, onClick, remove }: ChipProps) {
  const Tag = href ? "a" : onClick ? "button" : "span";
  return (
    <span class="chip" data-tone={tone} title={title}>
      <Tag class="clip" href={href} type={Tag === "button" ? "button" : undefined} onClick={onClick}>
        {children}
      </Tag>
      {remove && (
        <button type="button" aria-label={remove.label} onClick={remove.run}>
          <Icon name="close" size={12} />
        </button>
      )}
    </span>
  );
}

export function Dot({ tone = "plain", colour }: { tone?: Tone; colour?: string }) {
  return <span class="dot" data-tone={tone} style={{ background: colour }} />;
}

/** Only http(s) is a link, since an IRI from data could be javascript:. */
export function IriLink({ iri, children = iri }: { iri: string; children?: ComponentChildren }) {
  if (!/^https?:\/\//i.test(iri)) return <span title={iri}>{children}</span>;
  return (
    <a href={iri} title={iri} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}
