import type { GraphTerm } from "../canvas";
import { ConceptForm } from "./ConceptForm";
import type { FormProps } from "./EditDialog";
import { FeatureForm } from "./FeatureForm";
import { KeyForm } from "./KeyForm";
import { RelationForm } from "./RelationForm";
import { RemoveForm } from "./RemoveForm";

/** What the user has set out to do. */
export type Intent =
  | { to: "add"; kind: GraphTerm["kind"]; concept?: string; target?: string }
  | { to: "edit" | "remove"; subject: GraphTerm }
  | { to: "key"; subject: GraphTerm & { kind: "concept" } };

export function Forms({ intent, ...form }: FormProps & { intent: Intent }) {
  if (intent.to === "add") {
    if (intent.kind === "concept") return <ConceptForm {...form} />;
    if (intent.kind === "feature") return <FeatureForm {...form} concept={intent.concept} />;
    return <RelationForm {...form} from={intent.concept} to={intent.target} />;
  }
  if (intent.to === "key") return <KeyForm {...form} subject={intent.subject} />;
  const { subject } = intent;
  if (intent.to === "remove") return <RemoveForm {...form} subject={subject} />;
  if (subject.kind === "concept") return <ConceptForm {...form} subject={subject} />;
  if (subject.kind === "feature") return <FeatureForm {...form} subject={subject} />;
  return <RelationForm {...form} subject={subject} />;
}
