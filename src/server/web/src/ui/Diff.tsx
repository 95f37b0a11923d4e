function kindOf(line: string, index: number, lines: string[]): string | undefined {
  const startsFile = (at: number) => lines[at]?.startsWith("--- ") && lines[at + 1]?.startsWith("+++ ");
  if (startsFile(index) || startsFile(index - 1) || line.startsWith("@@")) return "place";
  return { "+": "added", "-": "removed" }[line.charAt(0)];
}

/** A unified diff. */
export function Diff({ text }: { text: string }) {
  return (
    <pre class="diff" role="group" aria-label="Changes to the files">
      {text
        .trimEnd()
        .split("\n")
        .map((line, index, lines) => (
          <span class={kindOf(line, index, lines)}>{`${line}\n`}</span>
        ))}
    </pre>
  );
}
