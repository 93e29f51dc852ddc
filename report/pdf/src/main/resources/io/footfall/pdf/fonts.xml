<?xml version="1.0" encoding="UTF-8"?>
<fontFamilies>
  <fontFamily name="Noto Sans">
    <normal>io/footfall/pdf/fonts/noto-sans/400Regular/NotoSans_400Regular.ttf</normal>
    <bold>io/footfall/pdf/fonts/noto-sans/600SemiBold/NotoSans_600SemiBold.ttf</bold>
    <pdfEncoding>Identity-H</pdfEncoding>
    <pdfEmbedded>true</pdfEmbedded>
  </fontFamily>
  <fontFamily name="Noto Sans SC">
    <normal>io/footfall/pdf/fonts/noto-sans-sc/400Regular/NotoSansSC_400Regular.ttf</normal>
    <pdfEncoding>Identity-H</pdfEncoding>
    <pdfEmbedded>true</pdfEmbedded>
  </fontFamily>
  <fontFamily name="Noto Sans KR">
    <normal>io/footfall/pdf/fonts/noto-sans-kr/400Regular/NotoSansKR_400Regular.ttf</normal>
    <pdfEncoding>Identity-H</pdfEncoding>
    <pdfEmbedded>true</pdfEmbedded>
  </fontFamily>
</fontFamilies>
