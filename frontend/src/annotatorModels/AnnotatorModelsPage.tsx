export default function AnnotatorModelsPage() {
  return null;
}
