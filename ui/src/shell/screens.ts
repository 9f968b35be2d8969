import { ChartColumn, Cpu, GraduationCap, MessagesSquare, Star, Target, Users, type LucideIcon } from "lucide-react";
import type { Screen } from "../state/place";

export const SCREEN_ICONS: Record<Screen, LucideIcon> = {
  people: Users,
  forum: MessagesSquare,
  predict: Target,
  rate: Star,
  evaluate: ChartColumn,
  train: GraduationCap,
  models: Cpu,
};
