import { strings } from "../../shell/strings";

export const t = strings({
  en: {
    label: "Webcam",
    description: "Nothing to install. Your picture never leaves this browser.",
    asking: "Allow the camera when your browser asks.",
    loading: "Getting ready to see your hands…",
    refused: "The camera is blocked. Allow it from the icon in the address bar, or in your system's privacy settings.",
    missing: "No camera was found. Plug one in, then try again.",
    busy: "The camera would not start. Close any other program that uses it, then try again.",
    insecure: "Browsers allow a camera only on a secure page. Open this address with https://.",
    lost: "The camera was disconnected. Plug it back in, then try again.",
    tracker: "Hand tracking stopped or could not start. Check that graphics acceleration is on in your browser.",
  },
  ko: {
    label: "웹캠",
    description: "설치할 것이 없어요. 영상은 이 브라우저 밖으로 나가지 않아요.",
    asking: "브라우저가 물어보면 카메라를 허용해 주세요.",
    loading: "손을 인식할 준비를 하고 있어요…",
    refused: "카메라가 차단되어 있어요. 주소창의 아이콘이나 시스템 개인정보 설정에서 허용해 주세요.",
    missing: "카메라를 찾지 못했어요. 카메라를 연결하고 다시 시도해 주세요.",
    busy: "카메라를 켜지 못했어요. 카메라를 쓰는 다른 프로그램을 닫고 다시 시도해 주세요.",
    insecure: "카메라는 보안 연결에서만 쓸 수 있어요. https:// 주소로 열어 주세요.",
    lost: "카메라 연결이 끊겼어요. 다시 연결하고 시도해 주세요.",
    tracker: "손 추적이 멈췄거나 시작되지 않았어요. 브라우저의 그래픽 가속이 켜져 있는지 확인해 주세요.",
  },
});
