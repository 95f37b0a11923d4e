// Feedback, priorities and the other changes. Each ends with a run, whose outcome is shown until the next.
import { useState } from "preact/hooks";
import {
  api,
  type ApiError,
  type FeedbackRequest,
  type Metric,
  reloadAll,
  useAction,
  type WrangleEffect,
} from "../api";
import { toast } from "../ui";

export interface Outcome extends WrangleEffect {
  metricsBefore: Metric[];
}

/** Each function tells whether the change was made. */
export interface Changing {
  judge: (feedback: FeedbackRequest) => Promise<boolean>;
  prioritize: (statement: string) => Promise<boolean>;
  forget: (id: string) => Promise<boolean>;
  run: () => Promise<boolean>;
  isBusy: boolean;
  outcome: Outcome | undefined;
  error: ApiError | undefined;
}

export function useChanging(name: string, metrics: Metric[]): Changing {
  const [outcome, setOutcome] = useState<Outcome>();
  const action = useAction((_, request: () => Promise<WrangleEffect>) => request());
  const change = async (request: () => Promise<WrangleEffect>) => {
    if (action.isBusy) {
      toast("The last change is still running, so this one was not made.", { isWarning: true });
      return false;
    }
    const effect = await action.run(request);
    setOutcome(effect && { ...effect, metricsBefore: metrics });
    // After a failure too: the trace tells of it, and a conflict means that the rows are out of date.
    reloadAll();
    return effect !== undefined;
  };
  return {
    judge: (feedback) => change(() => api.giveFeedback({ name, ...feedback })),
    prioritize: (statement) => change(() => api.addPriority({ name, statement })),
    forget: (id) => change(() => api.forgetHint({ name, id })),
    run: () => change(() => api.runWrangle({ name })),
    isBusy: action.isBusy,
    outcome,
    error: action.error,
  };
}
