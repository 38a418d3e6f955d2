import type { Slots } from "../shell/Slot";
import { EnterButton } from "./EnterButton";

export const slots: Slots = { header: EnterButton };
