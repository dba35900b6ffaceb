fn light_lamp() {
    lamps += 1;
    narrate(`The lamp is lit.`);
}
