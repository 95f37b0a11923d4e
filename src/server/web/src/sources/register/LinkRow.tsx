// One attribute, and the feature that it fills.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { DraftAttribute } from "../../api";
import type { Taxonomy } from "../../canvas";
import { localName } from "../../lib/text";
import { Button, Combobox, Icon, type Option, Select, TextInput } from "../../ui";
import { viaText } from "./gaps";
import type { Link } from "./mapping";
import { Confidence, isInDoubt } from "./Proposal";

interface LinkRowProps {
  taxonomy: Taxonomy;
  features: Option[];
  proposed: DraftAttribute;
  /** As the server has it with the steward's choices, which may be a moment behind. */
  drafted: DraftAttribute | undefined;
  link: Link;
  vias: string[][];
  /** The next feature that is clicked on the graph is its. */
  isPointing: boolean;
  onPoint: () => void;
  onChange: (link: Link) => void;
}

/** The steps that were found for one feature say nothing of another. */
export function linkTo({ name, proposal, via }: DraftAttribute, feature: string | null): Link {
  return { name, feature, via: feature !== null && feature === proposal ? via : [] };
}

function Evidence({ taxonomy, proposed, link, onChange }: LinkRowProps) {
  const { name, proposal, reason } = proposed;
  if (proposal === null) return null;
  const isTaken = link.feature === proposal;
  if (!isTaken && link.feature !== null) return null;
  return (
    <div class="evidence row small" data-tone={!isTaken && isInDoubt(proposed) ? "warning" : undefined}>
      <p class="grow muted">
        {!isTaken && <strong>{taxonomy.nameOf(proposal)}? </strong>}
        <Confidence attribute={proposed} /> {reason}
      </p>
      {!isTaken && (
        <Button
          icon="check"
          aria-label={`Accept ${taxonomy.nameOf(proposal)} for ${name}`}
          onClick={() => onChange(linkTo(proposed, proposal))}
        >
          Accept
        </Button>
      )}
    </div>
  );
}

function Via({ taxonomy, link, vias, onChange }: LinkRowProps) {
  const paths = new Map([link.via, ...vias].filter((via) => via.length > 0).map((via) => [via.join(" "), via]));
  if (paths.size === 0) return null;
  const options = [...paths].map(([value, via]) => ({ value, label: `via ${viaText(taxonomy, via)}` }));
  return (
    <div class="row">
      <span class="small muted">Reached</span>
      <Select
        class="input grow"
        aria-label={`Via of ${link.name}`}
        options={[{ value: "", label: "directly" }, ...options]}
        value={link.via.join(" ")}
        onChange={(value) => onChange({ ...link, via: paths.get(value) ?? [] })}
      />
    </div>
  );
}

export function LinkRow(props: LinkRowProps) {
  const { features, proposed, drafted, link, isPointing, onPoint, onChange } = props;
  const { name, path, datatype, examples } = proposed;
  const current = drafted?.feature === link.feature ? drafted : undefined;
  const [isOpened, setOpened] = useState(false);
  const row = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    if (isOpened) row.current?.querySelector<HTMLElement>("input.mono")?.focus();
  }, [isOpened]);
  const expression = link.expression ?? current?.expression ?? "";
  const hasExpression = isOpened || expression !== "" || link.expression !== undefined;
  const steps = current?.steps.filter((step) => step !== current.expression) ?? [];
  const about = [
    path !== name && path,
    path === null && "computed",
    datatype && localName(datatype),
    examples.join(", "),
  ].filter(Boolean);
  return (
    <li ref={row} aria-label={name} aria-current={isPointing || undefined}>
      <button
        type="button"
        class="link-attribute"
        aria-label={`Link ${name} on the graph`}
        aria-pressed={isPointing}
        title={`${about.join(" · ")}\nClick, and then click its feature on the graph`}
        onClick={onPoint}
      >
        <strong class="clip">{name}</strong>
        <span class="small muted clip">{about.join(" · ")}</span>
      </button>
      <Icon name="arrow" />
      <Combobox
        aria-label={`Feature of ${name}`}
        placeholder={isPointing ? "Click it on the graph" : "no feature"}
        options={features}
        value={link.feature ?? ""}
        onChange={(feature) => feature === link.feature || onChange(linkTo(proposed, feature || null))}
      />
      <Button
        look="quiet"
        icon="code"
        label={`Give ${name} an expression`}
        disabled={hasExpression}
        onClick={() => setOpened(true)}
      />
      <div class="link-more">
        <Via {...props} />
        {hasExpression && (
          <div class="row">
            <span class="small muted">Expression</span>
            <TextInput
              class="input mono grow"
              aria-label={`Expression of ${name}`}
              placeholder="such as ?value * 100"
              value={expression}
              onChange={(text) => onChange({ ...link, expression: text })}
            />
          </div>
        )}
        {steps.length > 0 && (
          <div class="row">
            <code class="grow muted">{steps.join("; ")}</code>
            <Button
              look="quiet"
              icon="close"
              label={`Take ${name} as it is, without these steps`}
              onClick={() => onChange({ ...link, expression: "?value" })}
            />
          </div>
        )}
        <Evidence {...props} />
      </div>
    </li>
  );
}
