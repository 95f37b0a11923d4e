import { EmptyState } from "../ui";

export function SourcesView() {
  return <EmptyState icon="database" title="Sources" />;
}
