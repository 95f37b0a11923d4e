import { count, figure } from "../lib/text";
import { Button } from "../ui";

export const PAGE_SIZE = 100;

export const rangeOf = (page: number) => ({ offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE });
export const lastPage = (total: number): number => Math.max(1, Math.ceil(total / PAGE_SIZE));

interface PagerProps {
  /** From 1. */
  page: number;
  total: number;
  unit: string;
  onTurn: (page: number) => void;
}

export function Pager({ page, total, unit, onTurn }: PagerProps) {
  const [{ offset }, last] = [rangeOf(page), lastPage(total)];
  if (page === 1 && last === 1) return <span class="wrangle-count">{count(total, unit)}</span>;
  const range = page > last ? "None" : [offset + 1, Math.min(total, offset + PAGE_SIZE)].map(figure).join("–");
  const [back, on] = [() => onTurn(Math.min(page - 1, last)), () => onTurn(page + 1)];
  return (
    <span class="wrangle-count">
      {range} of {count(total, unit)}
      <Button look="quiet" icon="left" label={`Earlier ${unit}s`} disabled={page === 1} onClick={back} />
      <Button look="quiet" icon="right" label={`Later ${unit}s`} disabled={page >= last} onClick={on} />
    </span>
  );
}
