// The attributes with their features, above what is still missing.
import { useMemo, useState } from "preact/hooks";
import type { DraftWrapper, Notice } from "../../api";
import type { Taxonomy } from "../../canvas";
import { folded, localName } from "../../lib/text";
import { Button, Combobox, Notices, type Option, TextInput } from "../../ui";
import { type Gap, gapsOf, viasTo } from "./gaps";
import { LinkRow } from "./LinkRow";
import { linkedFeatures, type Mapping, withLink, withRelation } from "./mapping";
import { isAboutGap, plainly } from "./wording";

/** With more attributes than this, they can be searched. */
const FEW = 12;

interface LinksProps {
  taxonomy: Taxonomy;
  proposed: DraftWrapper;
  drafted: DraftWrapper | undefined;
  mapping: Mapping;
  /** What the server says of the mapping. */
  faults: Notice[];
  warnings: Notice[];
  pointing: string | undefined;
  onPoint: (attribute: string | undefined) => void;
  /** Changes in a row that have the same `burst` are undone together. */
  onChange: (mapping: Mapping, burst?: string) => void;
}

/** Those of the contour's concepts come first. */
function featureOptions(taxonomy: Taxonomy, concepts: string[]): Option[] {
  const isNear = (iri: string) => Number(concepts.some((own) => taxonomy.isA(own, iri)));
  return taxonomy.graph.concepts
    .toSorted((a, b) => isNear(b.iri) - isNear(a.iri))
    .flatMap((concept) =>
      concept.features.map(({ iri, name, label, datatype, is_key }) => ({
        value: iri,
        label: name,
        detail: [concept.name, localName(datatype), is_key && "key"].filter(Boolean).join(" · "),
        keywords: label ?? undefined,
        tone: "feature" as const,
      })),
    );
}

function GapItem({ gap, taxonomy, proposed, mapping, onChange }: LinksProps & { gap: Gap }) {
  const { message, needs, ways = [] } = gap;
  const free = proposed.attributes.filter((_, index) => mapping.links[index]!.feature === null);
  return (
    <li class="row wrap">
      <p class="grow">{message}</p>
      {needs && free.length > 0 && (
        <Combobox
          aria-label={`Attribute for ${taxonomy.nameOf(needs.feature)}`}
          placeholder="Choose an attribute"
          options={free.map(({ name, examples }) => ({ value: name, label: name, detail: examples.join(", ") }))}
          value=""
          onChange={(name) => onChange(withLink(taxonomy, mapping, { name, ...needs }))}
        />
      )}
      {ways.map((edge) => (
        <Button icon="plus" onClick={() => onChange(withRelation(mapping, edge))}>
          {[edge.from, edge.relation, edge.to].map((iri) => taxonomy.nameOf(iri)).join(" ")}
        </Button>
      ))}
    </li>
  );
}

function Missing(props: LinksProps) {
  const { taxonomy, proposed, mapping, drafted } = props;
  const gaps = gapsOf(taxonomy, mapping);
  const linked = linkedFeatures(mapping);
  const gone = drafted?.gone.filter((feature) => !linked.includes(feature)) ?? [];
  if (gone.length > 0) {
    const names = gone.map((feature) => taxonomy.nameOf(feature)).join(", ");
    gaps.push({ message: `The previous release filled ${names}, and this one doesn't.` });
  }
  if (mapping.concepts.length === 0)
    gaps.unshift({ message: "Nothing is mapped yet. Draw round what this data fills, or choose the features above." });

  const isTold = mapping.concepts.length === 0 || gaps.some(({ needs, ways }) => needs ?? ways);
  const untold = (notices: Notice[]) =>
    notices.filter((notice) => !isTold || !isAboutGap(notice, proposed.name)).map(plainly);
  const [errors, warnings] = [untold(props.faults), untold(props.warnings)];
  if (gaps.length + errors.length + warnings.length === 0) return null;
  return (
    <section class="missing" aria-label="What is missing">
      <ul aria-live="polite">
        {gaps.map((gap) => (
          <GapItem key={gap.message} gap={gap} {...props} />
        ))}
      </ul>
      <Notices errors={errors} warnings={warnings} />
    </section>
  );
}

export function Links(props: LinksProps) {
  const { taxonomy, proposed, drafted, mapping, pointing, onPoint, onChange } = props;
  const [search, setSearch] = useState("");
  const features = useMemo(() => featureOptions(taxonomy, mapping.concepts), [taxonomy, mapping.concepts]);
  const rows = proposed.attributes
    .map((attribute, index) => ({ attribute, link: mapping.links[index]! }))
    .filter(({ attribute: { name, path } }) => folded(`${name} ${path ?? ""}`).includes(folded(search.trim())));
  return (
    <>
      {proposed.attributes.length > FEW && (
        <div class="bar">
          <TextInput
            class="input grow"
            aria-label="Search the attributes"
            placeholder={`Search ${proposed.attributes.length} attributes`}
            value={search}
            onChange={setSearch}
          />
        </div>
      )}
      <ul class="links-of-attributes scroll" aria-label="Attributes">
        {rows.map(({ attribute, link }) => (
          <LinkRow
            key={link.name}
            taxonomy={taxonomy}
            features={features}
            proposed={attribute}
            drafted={drafted?.attributes.find(({ name }) => name === link.name)}
            link={link}
            vias={link.feature === null ? [] : viasTo(taxonomy, mapping, link.feature)}
            isPointing={pointing === link.name}
            onPoint={() => onPoint(pointing === link.name ? undefined : link.name)}
            onChange={(changed) => onChange(withLink(taxonomy, mapping, changed), link.name)}
          />
        ))}
      </ul>
      <Missing {...props} />
    </>
  );
}
