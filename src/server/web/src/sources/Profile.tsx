// What each of a wrapper's attributes holds.
import { useEffect, useRef } from "preact/hooks";
import {
  api,
  type AttributeProfile,
  type FrequentValue,
  type ProfiledValue,
  type ProfileReply,
  useLoad,
  type Wrapper,
} from "../api";
import { count, figure } from "../lib/text";
import { useRoute } from "../shell/route";
import { Chip, Loaded, Notices } from "../ui";
import { histogramOfPercentiles, histogramOfValues } from "./histogram";
import { Waiting } from "./Waiting";

const MOST_VALUES = 5;

const percent = (share: number) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);

function Histogram({
  shares,
  profile: { attribute, min, median, max },
}: {
  shares: number[];
  profile: AttributeProfile;
}) {
  const tallest = Math.max(...shares);
  return (
    <div>
      <div class="histogram" role="img" aria-label={`Histogram of ${attribute}`}>
        {shares.map((share) => (
          <span title={`about ${percent(share)}`} style={{ height: `${(100 * share) / tallest}%` }} />
        ))}
      </div>
      <div class="range small muted">
        <span class="clip">{String(min)}</span>

        <span class="clip">{String(max)}</span>
      </div>
      <p class="small muted clip">median {String(median)}</p>
    </div>
  );
}

function FrequentValues({ values, total }: { values: FrequentValue[]; total: number }) {
  return (
    <ul class="frequent" aria-label="Frequent values">
      {values.map(({ value, count: times, exact }) => (
        <li style={{ "--share": `${times > 1 ? (100 * times) / total : 0}%` }} title={String(value)}>
          <span class="grow clip">{String(value)}</span>{" "}
          <span class="muted">{`${exact ? "" : "~"}${figure(times)}`}</span>
        </li>
      ))}
    </ul>
  );
}

/** None for text, nor for a few values, which say more than a histogram of them would. */
function sharesOf(
  { distinct, values: total }: AttributeProfile,
  values: FrequentValue[],
  percentiles: ProfiledValue[],
) {
  if (percentiles.length === 0 || distinct <= MOST_VALUES) return [];
  return values.length === distinct ? histogramOfValues(values, total) : histogramOfPercentiles(percentiles);
}

function AttributeCard({ profile, reply }: { profile: AttributeProfile; reply: ProfileReply }) {
  const { attribute, type, rows, missing, distinct, key, estimated, pattern, pattern_count } = profile;
  const isOwn = (row: { attribute: string }) => row.attribute === attribute;
  const values = reply.values.filter(isOwn);
  const percentiles = reply.quantiles.filter(isOwn).map(({ value }) => value);
  const shares = sharesOf(profile, values, percentiles);
  const listed =
    shares.length > 0 ? values.filter((value) => value.count > 1).slice(0, 2) : values.slice(0, MOST_VALUES);
  const isAskedFor = useRoute().parameters.attribute === attribute;
  const card = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isAskedFor) card.current?.scrollIntoView({ block: "nearest" });
  }, [isAskedFor]);
  return (
    <li ref={card} class="card" aria-label={attribute} aria-current={isAskedFor || undefined}>
      <div class="row">
        <strong class="clip" title={attribute}>
          {attribute}
        </strong>
        <span class="grow muted">{type}</span>
        {key !== "no" && <Chip tone="accent">{key === "yes" ? "unique" : "probably unique"}</Chip>}
      </div>
      <p class="small muted">
        {estimated?.includes("distinct") && "~"}
        {figure(distinct)} distinct ·{" "}
        {missing > 0 ? `${figure(missing)} missing (${percent(missing / rows)})` : "none missing"}
      </p>
      {shares.length > 0 && <Histogram shares={shares} profile={profile} />}
      {listed.length > 0 && <FrequentValues values={listed} total={profile.values} />}
      {type === "string" && distinct > MOST_VALUES && pattern_count !== null && (
        <p class="small muted clip" title="9 is a digit, A a capital, and a a run of other letters">
          {percent(pattern_count / profile.values)} have the pattern <code>{pattern}</code>
        </p>
      )}
    </li>
  );
}

export function Profile({ wrapper: { name } }: { wrapper: Wrapper }) {
  const load = useLoad((signal) => api.getWrapperProfile({ name }, signal), [name]);
  if (load.isLoading && !load.data) return <Waiting>Reading all its rows…</Waiting>;
  return (
    <Loaded load={load}>
      {(reply) => (
        <div class="scroll padded stack">
          <p class="muted">
            {count(reply.attributes[0]?.rows ?? 0, "row")}, {count(reply.attributes.length, "attribute")}
          </p>
          <Notices warnings={reply.warnings} />
          <ul class="profiles" aria-label={`Profile of ${name}`}>
            {reply.attributes.map((profile) => (
              <AttributeCard profile={profile} reply={reply} />
            ))}
          </ul>
        </div>
      )}
    </Loaded>
  );
}
