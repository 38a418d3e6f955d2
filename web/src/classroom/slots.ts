import "./classroom.css";
import type { Slots } from "../shell/Slot";
import { Account } from "./Account";
import { Homework } from "./Homework";

export const slots: Slots = { home: Homework, settings: Account };
