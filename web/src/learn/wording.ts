// The names and notices that several of the learner's screens show.
import { t } from "@lingui/core/macro";

export const modeNames = () => ({
  study: t`Study`,
  practice: t`Practice`,
  test: t`Test`,
  review: t`Daily review`,
  quiz: t`Reading quiz`,
  spelling: t`Spelling`,
  free: t`Free signing`,
  find: t`Look up a sign`,
  progress: t`Progress`,
});

export const outcomeNames = () => ({
  right: t`Right!`,
  almost: t`Almost`,
  wrong: t`Not quite`,
  unseen: t`No sign seen`,
  skipped: t`Skipped`,
});

export const handNames = () => ({ left: t`Left hand`, right: t`Right hand` });

export const modelWrittenNotice = () =>
  t`Written by an AI model and not reviewed by Deaf signers. Check with a Deaf teacher where you can.`;

export const grammarNotice = () => t`Face and torso carry grammar in sign languages. Holosign judges only the hands.`;

export const pauseAdvice = () => t`To pause and point, hold both hands up, wide apart.`;

export const pausedAdvice = () => t`Paused. Point at a button and hold.`;
