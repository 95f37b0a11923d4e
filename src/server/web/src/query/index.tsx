import { EmptyState } from "../ui";

export function QueryView() {
  return <EmptyState icon="play" title="Query" />;
}
