// The last step: what will be written.
import { useEffect, useState } from "preact/hooks";
import { api, refreshStatus, type ReleaseReply, useAction } from "../../api";
import { navigate } from "../../shell/route";
import { Checkbox, Editor, Notices, toast } from "../../ui";
import { Frame } from "./Frame";
import { stakeText } from "./Impact";
import { headlineOf, WrappersRead } from "./Report";
import { forgetWork, isPresentWork, type Work } from "./work";

/** A dry run, with what it was of. */
export interface Measured {
  work: Work;
  text: string;
  reply: ReleaseReply;
}

export function Confirm({ measured, onOvertaken }: { measured: Measured; onOvertaken: () => void }) {
  const { text, work, reply } = measured;
  const { revision, report, refusals } = reply;
  const [force, setForce] = useState(false);
  const release = useAction((signal) => api.release({ text, revision, force, freeze: work.freeze }, signal));
  useEffect(() => {
    if (release.error?.status === 409) onOvertaken();
  }, [release.error]);
  const register = async () => {
    const done = (await release.run())?.report;
    if (!done) return;
    const { source, version } = done.wrappers[0]!;
    // The list of sources is then known to be out of date.
    await refreshStatus();
    // Another release may have been begun meanwhile.
    if (isPresentWork(work)) {
      navigate("sources", { source });
      forgetWork();
    }
    toast(`Release ${version} of ${source} is written to ${done.file}`);
  };
  const isRefused = refusals.length > 0;
  const next = {
    title: "Register the release",
    run: register,
    isBusy: release.isBusy,
    isDisabled: isRefused && !force,
  };
  return (
    <Frame step="confirm" next={next}>
      <div class="scroll">
        <div class="sheet stack">
          <h2>
            This will be written to <code>{report.file}</code>
          </h2>
          <WrappersRead report={report} />
          <p>{[`${headlineOf(report)}.`, ...report.at_stake.map(stakeText)].join(" ")}</p>
          <Notices errors={release.error?.errors ?? refusals} />
          {isRefused && (
            <Checkbox value={force} onChange={setForce}>
              <strong>Register it all the same</strong>
            </Checkbox>
          )}
          <div class="card">
            <Editor label="The release as TriG" language="turtle" value={text} />
          </div>
        </div>
      </div>
    </Frame>
  );
}
