import { strings } from "../shell/strings";

export const t = strings({
  en: {
    label: "Leap Motion",
    description: "Sees your hands from the desk or your head. It cannot judge where on the body a sign is made.",
    connecting: "Looking for the Leap Motion service…",
    noService:
      "The Leap Motion service does not answer. Install Ultraleap's hand tracking software and run its UltraleapTrackingWebSocket bridge. With the older Orion software, tick “Allow Web Apps” instead. This page keeps trying.",
    oldService: "This Leap Motion software is too old to track finger joints. Install version 2 or later.",
    noDevice:
      "The Leap Motion service runs, but no device is tracking. Plug it in, and resume tracking if it is paused.",
    service: (found: boolean): string => (found ? "Service found" : "No service"),
    device: (found: boolean): string => (found ? "Device tracking" : "No device"),
    dropped: (count: number) => `Unreadable frames skipped: ${count}`,
    settings: "Leap Motion settings",
    mount: "Where is the device?",
    desk: "On the desk, facing up",
    head: "On my head, facing forward",
    port: "The service's port",
  },
  ko: {
    label: "립 모션",
    description: "책상이나 머리에서 손을 인식해요. 몸의 어느 위치에서 하는지는 평가하지 못해요.",
    connecting: "립 모션 서비스를 찾는 중…",
    noService:
      "립 모션 서비스가 응답하지 않아요. Ultraleap 손 추적 소프트웨어를 설치하고 UltraleapTrackingWebSocket 브리지를 실행해 주세요. 예전 Orion 소프트웨어라면 “Allow Web Apps”를 켜 주세요. 연결은 계속 시도해요.",
    oldService: "이 립 모션 소프트웨어는 손가락 관절을 추적하지 못하는 예전 버전이에요. 버전 2 이상을 설치해 주세요.",
    noDevice:
      "립 모션 서비스는 실행 중이지만 기기가 없어요. 기기를 연결하고, 추적이 일시 중지됐다면 다시 시작해 주세요.",
    service: (found) => (found ? "서비스 연결됨" : "서비스 없음"),
    device: (found) => (found ? "기기 추적 중" : "기기 없음"),
    dropped: (count) => `읽지 못해 건너뛴 프레임: ${count}`,
    settings: "립 모션 설정",
    mount: "기기가 어디에 있나요?",
    desk: "책상 위, 위를 향해",
    head: "머리, 앞을 향해",
    port: "서비스 포트",
  },
});
