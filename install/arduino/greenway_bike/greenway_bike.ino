// A home-built bike for Greenway, on an Arduino Uno or Nano.
// docs/reference/bikes.md has the wiring and the protocol.

#include <Arduino.h>
#include <EEPROM.h>
#include <avr/wdt.h>

// What your bike has.
const bool HAS_STEERING = true;
const bool HAS_BRAKE_SLIDER = false;  // a potentiometer on A1, in place of a switch
const uint8_t MAGNETS = 1;            // on the crank
const uint8_t HEAVIEST_PWM = 255;     // lower it if the brake is too strong

const uint8_t CRANK_PIN = 2;
const uint8_t BUTTON_PINS[] = {4, 5, 6, 7, 8};  // left, right, bell, view, talk
const uint8_t RESISTANCE_PIN = 9;
const uint8_t FAN_PIN = 10;
const uint8_t STEERING_PIN = A0;
const uint8_t BRAKE_PIN = A1;

const long FULL = 1000;
const uint32_t FAIL_SAFE_MS = 1000;
const uint32_t REPORT_MS = 50;
const uint32_t BOUNCE_MS = 240 / MAGNETS;    // 250 rpm
const uint32_t STOPPED_MS = 2500 / MAGNETS;  // 24 rpm
const uint8_t ID_MARK = 0x47;                // in the EEPROM, before an id that has been chosen

volatile uint32_t pulsedAtMs, pulseGapMs;  // a gap of 0: the cranks stand still
volatile uint16_t pulses;
volatile bool turning;

char line[129];
uint8_t lineLength;
bool linked;
uint32_t loadedAtMs, reportedAtMs;
long resistance, fan;

void onMagnet() {
  uint32_t gapMs = millis() - pulsedAtMs;
  if (turning && gapMs < BOUNCE_MS) return;
  pulseGapMs = turning ? gapMs : 0;
  pulsedAtMs += gapMs;
  turning = true;
  pulses++;
}

int cadenceRpm() {
  noInterrupts();
  uint32_t sinceMs = millis() - pulsedAtMs;
  if (sinceMs > STOPPED_MS) {
    turning = false;
    pulseGapMs = 0;
  }
  uint32_t gapMs = pulseGapMs;
  interrupts();
  // A magnet that is overdue shows that the rider has slowed.
  return gapMs ? 60000 / MAGNETS / max(gapMs, sinceMs) : 0;
}

uint8_t checksum(const char *text) {
  uint8_t sum = 0;
  while (*text) sum ^= *text++;
  return sum;
}

void send(const char *text) {
  char ending[4];
  snprintf(ending, sizeof ending, "*%02X", checksum(text));
  Serial.print(text);
  Serial.println(ending);
}

// Chosen once, from noise, so that the same sketch gives each board an id of its own.
uint32_t boardId() {
  uint32_t id = micros();
  if (EEPROM.read(0) == ID_MARK) return EEPROM.get(1, id);
  for (uint8_t i = 0; i < 64; i++) id = id * 31 + analogRead(A3);
  EEPROM.put(1, id);
  EEPROM.write(0, ID_MARK);
  return id;
}

long field(const char *name) {
  const char *found = strstr(line, name);
  long value = found ? atol(found + strlen(name)) : 0;
  return constrain(value, 0, FULL);
}

void obeyLine() {
  char *star = strrchr(line, '*');
  if (!star || strlen(star) != 3) return;
  *star = '\0';
  if (strtol(star + 1, NULL, 16) != checksum(line)) return;
  if (strncmp(line, "HELLO", 5) == 0) {
    char text[32];
    snprintf(text, sizeof text, "BIKE v=1 id=bike-%08lx", (unsigned long)boardId());
    send(text);
  } else if (strncmp(line, "LOAD", 4) == 0) {
    resistance = field(" resistance=");
    fan = field(" fan=");
    loadedAtMs = millis();
    linked = true;
  }
}

void readLines() {
  while (Serial.available()) {
    char received = Serial.read();
    if (received == '\n') {
      if (lineLength < sizeof line) {
        line[lineLength] = '\0';
        obeyLine();
      }
      lineLength = 0;
    } else if (received != '\r' && lineLength < sizeof line) {
      line[lineLength++] = received;
    }
  }
}

void report(int rpm) {
  uint8_t buttons = 0;
  for (uint8_t i = 0; i < sizeof BUTTON_PINS; i++) {
    if (digitalRead(BUTTON_PINS[i]) == LOW) buttons |= 1 << i;
  }
  long brake = HAS_BRAKE_SLIDER ? map(analogRead(BRAKE_PIN), 0, 1023, 0, FULL)
                                : (digitalRead(BRAKE_PIN) == LOW) * FULL;
  noInterrupts();
  unsigned counted = pulses;
  interrupts();
  char text[80];
  int length = snprintf(text, sizeof text, "RIDE rpm=%d pulses=%u brake=%ld buttons=%d", rpm,
                        counted, brake, buttons);
  if (HAS_STEERING) {
    long steer = map(analogRead(STEERING_PIN), 0, 1023, -FULL, FULL);
    snprintf(text + length, sizeof text - length, " steer=%ld", steer);
  }
  send(text);
}

void setup() {
  pinMode(RESISTANCE_PIN, OUTPUT);
  pinMode(FAN_PIN, OUTPUT);
  pinMode(CRANK_PIN, INPUT_PULLUP);
  pinMode(BRAKE_PIN, HAS_BRAKE_SLIDER ? INPUT : INPUT_PULLUP);
  for (uint8_t pin : BUTTON_PINS) pinMode(pin, INPUT_PULLUP);
  attachInterrupt(digitalPinToInterrupt(CRANK_PIN), onMagnet, FALLING);
  Serial.begin(115200);
  wdt_enable(WDTO_500MS);  // a sketch that hangs is restarted, which frees the pedals
}

void loop() {
  wdt_reset();
  readLines();
  if (millis() - loadedAtMs > FAIL_SAFE_MS) linked = false;
  int rpm = cadenceRpm();
  analogWrite(RESISTANCE_PIN, linked && rpm ? resistance * HEAVIEST_PWM / FULL : 0);
  analogWrite(FAN_PIN, linked ? fan * 255 / FULL : 0);
  if (linked && millis() - reportedAtMs >= REPORT_MS) {
    reportedAtMs = millis();
    report(rpm);
  }
}
