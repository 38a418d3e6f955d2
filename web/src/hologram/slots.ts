import type { Slots } from "../shell/Slot";
import { Layer } from "./Layer";
import { HeaderButton } from "./Starting";

export const slots: Slots = { header: HeaderButton, layer: Layer };
