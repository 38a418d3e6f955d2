import type { Slots } from "../shell/Slot";
import { Layer } from "./Layer";
import { HeaderButton, SettingsCard } from "./Starting";

export const slots: Slots = { header: HeaderButton, layer: Layer, settings: SettingsCard };
