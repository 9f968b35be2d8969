import type { Entry } from "./translator";

/** Causes in the words of the operating system or of SQLite, which Rust passes on. */
export const system: Entry[] = [
  ["No such file or directory (os error {})", "文件或文件夹不存在（系统错误 {1}）"],
  ["The system cannot find the file specified. (os error {})", "文件不存在（系统错误 {1}）"],
  ["The system cannot find the path specified. (os error {})", "路径不存在（系统错误 {1}）"],
  ["Permission denied (os error {})", "没有权限（系统错误 {1}）"],
  ["Access is denied. (os error {})", "没有权限（系统错误 {1}）"],
  ["Is a directory (os error {})", "这是一个文件夹（系统错误 {1}）"],
  ["Not a directory (os error {})", "这不是文件夹（系统错误 {1}）"],
  ["File exists (os error {})", "文件已存在（系统错误 {1}）"],
  ["File name too long (os error {})", "文件名太长（系统错误 {1}）"],
  ["Read-only file system (os error {})", "文件系统是只读的（系统错误 {1}）"],
  ["No space left on device (os error {})", "磁盘空间不足（系统错误 {1}）"],
  ["Connection refused (os error {})", "连接被拒绝（系统错误 {1}）"],
  ["Connection reset by peer (os error {})", "连接被对方重置（系统错误 {1}）"],
  ["Network is unreachable (os error {})", "网络不可用（系统错误 {1}）"],
  ["database disk image is malformed", "数据库文件已损坏"],
  ["file is not a database", "该文件不是数据库"],
  ["unable to open database file", "无法打开数据库文件"],
];
