// The parts of the side panel.
import type { ComponentChildren } from "preact";
import { useStore } from "../lib/store";
import { hrefOf } from "../shell/route";
import { Diff, Dot, Icon, Notices, type Tone } from "../ui";
import { changes } from "./history";

export const hrefOfTerm = (term: string): string => hrefOf("graph", { term });

export function Section({
  title,
  action,
  children,
}: {
  title: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="panel-section" aria-label={title}>
      <header class="row">
        <h3 class="grow">{title}</h3>
        {action}
      </header>
      {children}
    </section>
  );
}

interface TermLinkProps {
  id: string;
  tone: Tone;
  name: string;
  detail?: string;
  isKey?: boolean;
}

export function TermLink({ id, tone, name, detail, isKey }: TermLinkProps) {
  return (
    <a class="term-link" href={hrefOfTerm(id)}>
      <Dot tone={tone} />
      <span class="clip">{name}</span>
      {isKey && (
        <span role="img" aria-label="key" class="row">
          <Icon name="key" size={13} />
        </span>
      )}
      <span class="detail clip">{detail}</span>
    </a>
  );
}

/** The diffs of the edits made here. The newest is open. */
export function Changes() {
  const all = useStore(changes);
  if (all.length === 0) return null;
  return (
    <section class="panel-section changes" aria-label="Your changes">
      <h3>Your changes</h3>
      {all.map(({ summary, diff, warnings }, index) => (
        <details key={all.length - index} open={index === 0}>
          <summary>{summary}</summary>
          <Notices warnings={warnings} />
          <Diff text={diff} isBrief />
        </details>
      ))}
    </section>
  );
}
