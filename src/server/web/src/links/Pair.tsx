import type { Link, LinkComparison, LinkFlag, LinkState, Load } from "../api";
import { useStore } from "../lib/store";
import { Chip, ErrorState, Icon, Notices, Spinner, type Tone } from "../ui";
import { labelOf, refusals } from "./decisions";
import { Evidence, Values } from "./Values";

export const TONES: Record<LinkState, Tone> = { proposed: "plain", accepted: "success", rejected: "danger" };

export const scoreOf = ({ score }: { score: number | null }): string => score?.toFixed(3) ?? "—";

const ADVICE: Record<LinkFlag["kind"], string> = {
  fault: "It can't be accepted as it is. Proposing again withdraws the proposals that are out of date.",
  follows: "Other links already make these two one, so it can be rejected only together with one of those.",
  merges: "That is right only if the source has these two as duplicates:",
  contradicts: "It can be accepted only if that rejection, of these two, is taken back:",
};

function Flag({ flag }: { flag: LinkFlag }) {
  return (
    <div class="link-flag" data-tone="warning" role="note">
      <Icon name="warning" />
      <div class="grow">
        <p>
          <strong>This link {flag.text}.</strong> {ADVICE[flag.kind]}
        </p>
        {flag.pair.map((end) => (
          <p class="clip">
            {labelOf(end)} <code class="muted">{end.name}</code>
          </p>
        ))}
        {flag.after_better && (
          <p class="muted">Alone it is harmless. It clashes once links with higher scores are accepted.</p>
        )}
      </div>
    </div>
  );
}

export function Pair({ link, comparison }: { link: Link; comparison: Load<LinkComparison> }) {
  const refusal = useStore(refusals)[link.id];
  const question =
    link.kind === "attribute"
      ? "Does this attribute fill this feature?"
      : `Are these the same ${link.concept ?? "thing"}?`;
  return (
    <article class="link-pair stack" aria-label="The link">
      <header class="row wrap">
        <p class="link-question grow">{question}</p>
        <Chip tone={TONES[link.state]}>{link.state}</Chip>
        {link.score !== null && (
          <span class="row">
            <meter value={link.score} aria-label="Score" /> <strong>{scoreOf(link)}</strong>
          </span>
        )}
        <code class="muted" title="Its id, for lavish links">
          {link.id}
        </code>
      </header>
      <Notices errors={refusal?.errors} />
      {link.flag && <Flag flag={link.flag} />}
      <Values link={link} values={comparison.data?.values} />
      {comparison.data ? (
        <Evidence comparison={comparison.data} />
      ) : comparison.error ? (
        <ErrorState error={comparison.error} onRetry={comparison.reload} />
      ) : (
        <div class="state waiting">
          <Spinner />
        </div>
      )}
    </article>
  );
}
