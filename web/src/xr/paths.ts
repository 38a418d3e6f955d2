export const RECORDING_PATH = "/headset/record";
