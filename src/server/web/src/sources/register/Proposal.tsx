// The feature that the server proposes for an attribute.
import type { DraftAttribute } from "../../api";
import { localName } from "../../lib/text";
import { Chip } from "../../ui";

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
