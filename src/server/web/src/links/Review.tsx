import { useLayoutEffect, useState } from "preact/hooks";
import type { LinksReply } from "../api";
import { useRoute } from "../shell/route";
import { EditButton, Loaded } from "../ui";
import { Desk } from "./Desk";
import { Empty } from "./Empty";
import type { Filter } from "./filter";
import { Filters } from "./Filters";
import { Propose } from "./Propose";
import { useQueue } from "./queue";

interface LinksProps {
  filter: Filter;
  onCounts: (counts: LinksReply["counts"] | undefined) => void;
  onPropose: () => void;
}

function Links({ filter, onCounts, onPropose }: LinksProps) {
  const load = useQueue(filter);
  const isLinkNamed = useRoute().parameters.link !== undefined;
  useLayoutEffect(() => onCounts(load.data?.counts), [load.data]);
  return (
    <Loaded load={load}>
      {(queue) => {
        const empty = <Empty filter={filter} counts={queue.counts} onPropose={onPropose} />;
        if (queue.links.length === 0 && !isLinkNamed) return empty;
        return <Desk queue={queue} loadMore={load.loadMore} done={queue.counts.proposed === 0 && empty} />;
      }}
    </Loaded>
  );
}

export function Review({ filter }: { filter: Filter }) {
  const [counts, setCounts] = useState<LinksReply["counts"]>();
  const [isProposing, setProposing] = useState(false);
  const propose = () => setProposing(true);
  return (
    <>
      <Filters filter={filter} counts={counts}>
        <EditButton icon="search" onClick={propose}>
          Propose links
        </EditButton>
      </Filters>
      <Links key={JSON.stringify(filter)} filter={filter} onCounts={setCounts} onPropose={propose} />
      {isProposing && <Propose filter={filter} onClose={() => setProposing(false)} />}
    </>
  );
}
