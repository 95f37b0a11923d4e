// What `lavish check` finds: drift, jumps in the data, and the like.
import type { CheckReply, Finding, Load } from "../api";
import { count } from "../lib/text";
import { hrefOf } from "../shell/route";
import { Button, Chip, EditButton, EmptyState, Loaded, Notices } from "../ui";
import { beginRelease } from "./register/work";
import { Waiting } from "./Waiting";

const TONES = { error: "danger", warning: "warning", note: "plain" } as const;
const MENDED_BY_RELEASE = ["drift", "rename", "new-field", "jump", "unreadable"];

const withSeverity = (findings: Finding[], wanted: Finding["severity"]) =>
  findings.filter(({ severity }) => severity === wanted);

/** The worst that there is to say. Nothing for notes. */
export function FindingCount({ findings }: { findings: Finding[] }) {
  const severity = withSeverity(findings, "error").length > 0 ? "error" : "warning";
  const worst = withSeverity(findings, severity);
  if (worst.length === 0) return null;
  const hasDrifted = worst.some(({ kind }) => kind === "drift");
  return <Chip tone={TONES[severity]}>{hasDrifted ? "drift" : count(worst.length, severity)}</Chip>;
}

/** A URL is shown without its secrets, so it is left to the newest release to say where the data is. */
const documentsOf = ({ file }: Finding) => (file === null || /^\/|^\w+:|\.(trig|baseline)$/.test(file) ? [] : [file]);

function FindingCard({ finding, hasSource }: { finding: Finding; hasSource: boolean }) {
  const { kind, severity, source, file, line, message, hint } = finding;
  const canDraft = source !== null && MENDED_BY_RELEASE.includes(kind);
  const draft = () => beginRelease({ source: source!, locations: documentsOf(finding), isDrafting: true });
  // The button does what a drift's hint says to type.
  const told = { kind: "note" as const, message, hint: kind === "drift" ? null : hint, file, line, column: null };
  return (
    <li class="finding" data-tone={TONES[severity]}>
      <div class="row">
        <strong>{kind}</strong>
        <span class="muted">{severity}</span>
        {hasSource && source !== null && (
          <Chip tone="source" href={hrefOf("sources", { source })}>
            {source}
          </Chip>
        )}
      </div>
      <Notices isPlain {...(severity === "error" ? { errors: [told] } : { warnings: [told] })} />
      {canDraft && (
        <EditButton icon="edit" onClick={draft}>
          Draft the next release
        </EditButton>
      )}
    </li>
  );
}

export function FindingList({ findings, hasSources = false }: { findings: Finding[]; hasSources?: boolean }) {
  if (findings.length === 0) return null;
  const worstFirst = (["error", "warning", "note"] as const).flatMap((severity) => withSeverity(findings, severity));
  return (
    <ul class="findings" aria-label="Findings">
      {worstFirst.map((finding) => (
        <FindingCard finding={finding} hasSource={hasSources} />
      ))}
    </ul>
  );
}

export function CheckButton({ check }: { check: Load<CheckReply> }) {
  return (
    <Button look="quiet" icon="refresh" isBusy={check.isLoading} onClick={check.reload}>
      Check again
    </Button>
  );
}

export function AllFindings({ check }: { check: Load<CheckReply> }) {
  if (check.isLoading && !check.data) return <Waiting>Reading every source…</Waiting>;
  return (
    <Loaded load={check}>
      {({ findings }) =>
        findings.length > 0 ? (
          <div class="scroll padded">
            <FindingList findings={findings} hasSources />
          </div>
        ) : (
          <EmptyState icon="check" title="All is well">
            Every document fits a release, no values have jumped, and every saved query can be answered.
          </EmptyState>
        )
      }
    </Loaded>
  );
}
