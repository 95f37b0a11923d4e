import type { Link, LinkComparison, LinkEnd, LinkFinding, LinkValues } from "../api";
import { Chip, type Tone } from "../ui";
import { labelOf } from "./decisions";
import { type Agreement, agreementOf, partsOf } from "./difference";

const AGREEMENTS: Record<Agreement, { sign: string; word: string; tone: Tone }> = {
  same: { sign: "=", word: "the same", tone: "success" },
  similar: { sign: "≈", word: "similar", tone: "warning" },
  other: { sign: "≠", word: "different", tone: "danger" },
  alone: { sign: "", word: "only one has it", tone: "plain" },
};

function Cell({ values, others, isMarked }: { values: string[]; others: string[]; isMarked: boolean }) {
  if (values.length === 0) return <td class="muted">—</td>;
  const lines = isMarked ? partsOf(values, others) : values.map((text) => [{ text, differs: false }]);
  return (
    <td>
      {lines.map((parts) => (
        <div dir="auto">{parts.map(({ text, differs }) => (differs ? <mark>{text}</mark> : text))}</div>
      ))}
    </td>
  );
}

/** An attribute's samples are of any rows, so they are not compared. */
function Row({ row, areSamples }: { row: LinkValues; areSamples: boolean }) {
  const agreement = areSamples ? "alone" : agreementOf(row);
  const { sign, word, tone } = AGREEMENTS[agreement];
  const isMarked = agreement === "similar" || agreement === "other";
  return (
    <tr data-tone={tone} data-agreement={agreement}>
      <th scope="row">
        {row.name} {row.more && <span class="small">(only some)</span>}
      </th>
      <Cell values={row.left} others={row.right} isMarked={isMarked} />
      <td class="link-sign" title={sign && word}>
        {sign && (
          <span role="img" aria-label={word}>
            {sign}
          </span>
        )}
      </td>
      <Cell values={row.right} others={row.left} isMarked={isMarked} />
    </tr>
  );
}

function End({ end, otherwise }: { end: LinkEnd; otherwise?: string }) {
  return (
    <th scope="col">
      {end.source ? <Chip tone="source">{end.source}</Chip> : otherwise && <Chip tone="feature">{otherwise}</Chip>}
      <h2 dir="auto">{labelOf(end)}</h2>
      <div class="mono muted clip" title={end.name}>
        {end.name}
      </div>
    </th>
  );
}

/** The heading is there before the values have come. */
export function Values({ link, values = [] }: { link: Link; values?: LinkValues[] }) {
  const areSamples = link.kind === "attribute";
  const isAlone = ({ left, right }: LinkValues) => Number(left.length === 0 || right.length === 0);
  return (
    <table class="link-values" aria-label="The two ends">
      <thead>
        <tr>
          <td />
          <End end={link.left} />
          <td class="link-sign" />
          <End end={link.right} otherwise={areSamples ? "feature" : undefined} />
        </tr>
      </thead>
      <tbody>
        {[...values]
          .sort((a, b) => isAlone(a) - isAlone(b))
          .map((row) => (
            <Row row={row} areSamples={areSamples} />
          ))}
      </tbody>
    </table>
  );
}

/** What leads to an instance is in no row of the table, so its values are spelt out. */
function Finding({ finding: { likeness, left, right } }: { finding: LinkFinding }) {
  const values = [...new Set([left.value, right.value])].join(" / ");
  const names = [...new Set([left.name, right.name])].join(" / ");
  return (
    <Chip tone={AGREEMENTS[likeness].tone} title={values}>
      {likeness === "other" ? "different" : likeness} {left.inverse || right.inverse ? `${values} (${names})` : names}
    </Chip>
  );
}

export function Evidence({ comparison: { link, findings } }: { comparison: LinkComparison }) {
  if (link.evidence === null) return null;
  return (
    <section class="row wrap" aria-label="Evidence">
      <h3>Evidence</h3>
      {findings.length > 0 ? findings.map((finding) => <Finding finding={finding} />) : <p>{link.evidence}</p>}
    </section>
  );
}
