// A draft's warnings are written for the command line, and told apart only by their words.
// tests/web/wording.spec.ts has the server say each of them.
import type { Notice } from "../../api";

const FAULT = "the draft can't be released as it is: ";
const SHOWN_IN_SIGNATURE = /; --records chooses|is commented out, at /;
const ABOUT_GAPS = /without its identifier|fills nothing in the/;

/** It would keep the draft from being released. */
export const isFault = ({ message }: Notice): boolean => message.startsWith(FAULT);

/** The signature's table, or its choice of records, shows the same. */
export const isShownInSignature = ({ message }: Notice): boolean => SHOWN_IN_SIGNATURE.test(message);

/** For beside the links, where the TriG and its lines are not in view. */
export const plainly = (notice: Notice): Notice => ({
  ...notice,
  message: notice.message.slice(isFault(notice) ? FAULT.length : 0),
  file: null,
  line: null,
});

/** Whether gaps.ts tells the same of this wrapper, with a remedy at hand. */
export const isAboutGap = (notice: Notice, wrapper: string): boolean =>
  ABOUT_GAPS.test(notice.message) && notice.message.includes(wrapper);
