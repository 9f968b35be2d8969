import { EyeOff, MessageSquare, PenLine, Repeat2, ThumbsDown, ThumbsUp } from "lucide-react";
import type { Action } from "../../api/generated";

const ICONS = {
  reply: MessageSquare,
  like: ThumbsUp,
  dislike: ThumbsDown,
  share: Repeat2,
  ignore: EyeOff,
  post: PenLine,
};

export function ActionIcon({ action }: { action: Action }) {
  const Icon = ICONS[action];
  return <Icon aria-hidden />;
}
