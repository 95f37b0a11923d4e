// What the server says of a draft.
import type { DraftAttribute, Notice } from "../../api";
import { localName } from "../../lib/text";
import { Chip } from "../../ui";

const FAULT = "the draft can't be released as it is: ";

export const isFault = ({ message }: Notice): boolean => message.startsWith(FAULT);

/** What would keep the draft from being released. Their lines are of a text that is not in view. */
export const faultsAmong = (warnings: Notice[]): Notice[] =>
  warnings
    .filter(isFault)
    .map((fault) => ({ ...fault, message: fault.message.slice(FAULT.length), file: null, line: null }));

export const isInDoubt = ({ feature, proposal }: DraftAttribute): boolean => proposal !== null && feature === null;

export function Confidence({ attribute }: { attribute: DraftAttribute }) {
  const percent = `${Math.round(100 * (attribute.confidence ?? 0))}%`;
  return (
    <span
      class="confidence"
      data-tone={isInDoubt(attribute) ? "warning" : "success"}
      title="The weight of the evidence"
    >
      {isInDoubt(attribute) ? `${percent}, in doubt` : percent}
    </span>
  );
}

export function Proposal({ attribute }: { attribute: DraftAttribute }) {
  if (attribute.proposal === null) return null;
  return (
    <span title={attribute.reason ?? undefined}>
      <Chip tone="feature">{localName(attribute.proposal)}</Chip> <Confidence attribute={attribute} />
    </span>
  );
}
