import { EmptyState } from "../ui";

export function LinksView() {
  return <EmptyState icon="link" title="Links" />;
}
