import { useCallback, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useLatest, useStore } from "../lib/store";
import { type ApiError, asApiError } from "./client";
import { epoch, refreshStatus } from "./status";

export interface Load<T> {
  data: T | undefined;
  error: ApiError | undefined;
  /** Also while earlier data is still shown. */
  isLoading: boolean;
  reload: () => void;
}

interface Amendable<T> extends Load<T> {
  /** Shows what a write is known to have done, until the data has been loaded again. */
  amend: (change: (data: T) => T) => void;
}

interface LoadOptions {
  /** Keeps the data of earlier inputs until the new has come, as when paging. */
  keep?: boolean;
  /** Waits this long first, as when typing. */
  delayMs?: number;
}

/**
 * Loads now, when `inputs` change, and when the workspace does. A request that is overtaken is cancelled.
 * With null for `load` there is nothing to load.
 */
export function useLoad<T>(
  load: ((signal: AbortSignal) => Promise<T>) | null,
  inputs: unknown[],
  { keep = false, delayMs = 0 }: LoadOptions = {},
): Amendable<T> {
  const [attempt, setAttempt] = useState(0);
  const subject = useMemo(() => ({}), [...inputs, load === null]);
  const request = useMemo(() => ({}), [subject, attempt, useStore(epoch)]);
  const [last, setLast] = useState<{ subject?: object; request?: object; data?: T; error?: ApiError }>({});

  useLayoutEffect(() => {
    if (!load) return setLast({});
    const controller = new AbortController();
    const run = async () => {
      try {
        const data = await load(controller.signal);
        if (!controller.signal.aborted) setLast({ subject, request, data });
      } catch (error) {
        if (!controller.signal.aborted) setLast({ subject, request, error: asApiError(error) });
      }
    };
    const timer = setTimeout(run, delayMs);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [request]);

  const reload = useCallback(() => setAttempt((number) => number + 1), []);
  return {
    data: load && (keep || last.subject === subject) ? last.data : undefined,
    error: last.request === request ? last.error : undefined,
    isLoading: load !== null && last.request !== request,
    reload,
    amend: (change) => {
      setLast((before) => ({ ...before, data: before.data && change(before.data) }));
      reload();
    },
  };
}

export interface Action<Arguments extends unknown[], T> {
  /** Gives undefined if it failed, was cancelled, or is running already. */
  run: (...input: Arguments) => Promise<T | undefined>;
  isBusy: boolean;
  error: ApiError | undefined;
  /** Stops waiting, and forgets the error. */
  cancel: () => void;
}

/** For what a button does. Afterwards the status is read, so whatever it changed is loaded again at once. */
export function useAction<Arguments extends unknown[], T>(
  act: (signal: AbortSignal, ...input: Arguments) => Promise<T>,
): Action<Arguments, T> {
  const [state, setState] = useState<{ isBusy: boolean; error?: ApiError }>({ isBusy: false });
  const latest = useLatest(act);
  const running = useRef<AbortController>();

  const finish = (error?: ApiError) => {
    running.current = undefined;
    setState({ isBusy: false, error });
  };
  const run = useCallback(async (...input: Arguments) => {
    if (running.current) return undefined;
    const { signal } = (running.current = new AbortController());
    setState({ isBusy: true });
    try {
      const result = await latest.current(signal, ...input);
      if (signal.aborted) return undefined;
      finish();
      return result;
    } catch (error) {
      if (!signal.aborted) finish(asApiError(error));
      return undefined;
    } finally {
      void refreshStatus();
    }
  }, []);
  const cancel = useCallback(() => {
    running.current?.abort();
    finish();
  }, []);

  return { run, cancel, isBusy: state.isBusy, error: state.error };
}
