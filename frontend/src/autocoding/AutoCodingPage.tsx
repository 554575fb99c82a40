export default function AutoCodingPage() {
  return null;
}
