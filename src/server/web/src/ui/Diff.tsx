function kindOf(line: string, index: number, lines: string[]): string | undefined {
  const startsFile = (at: number) => lines[at]?.startsWith("--- ") && lines[at + 1]?.startsWith("+++ ");
  if (startsFile(index) || startsFile(index - 1) || line.startsWith("@@")) return "place";
  return { "+": "added", "-": "removed" }[line.charAt(0)];
}

/** A unified diff. A brief one has only the files' names and the lines that change. */
export function Diff({ text, isBrief }: { text: string; isBrief?: boolean }) {
  const lines = text
    .trimEnd()
    .split("\n")
    .map((line, index, all) => ({ line, kind: kindOf(line, index, all) }));
  const isEssential = ({ line, kind }: (typeof lines)[number]) => (kind === "place" ? line.startsWith("+") : kind);
  return (
    <pre class="diff" role="group" aria-label="Changes to the files">
      {(isBrief ? lines.filter(isEssential) : lines).map(({ line, kind }) => (
        <span class={kind}>{`${isBrief && kind === "place" ? line.replace(/^\S+ (b\/)?/, "") : line}\n`}</span>
      ))}
    </pre>
  );
}
